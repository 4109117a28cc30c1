package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's commands work, and its links lead somewhere. */
class DocsIT {
  private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```");
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> manual = Files.list(Path.of("docs"))) {
      List<Path> top = List.of(Path.of("README.md"), Path.of("CHANGELOG.md"));
      return Stream.concat(top.stream(), manual.sorted()).toList().stream();
    }
  }

  /** A page's {@code sh} blocks are one script, run in what looks like a fresh clone. */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsSucceed(Path page, @TempDir Path clone) throws IOException {
    for (String part : List.of("conf", "data/sample")) {
      PathUtils.copyDirectory(Path.of(part), Files.createDirectories(clone.resolve(part)));
    }
    Path dataScript = Path.of("data/create-data.sh");
    Files.copy(dataScript, clone.resolve(dataScript), StandardCopyOption.COPY_ATTRIBUTES);
    Path launcher =
        Files.writeString(clone.resolve("run.sh"), "#!/bin/sh\nexec \"$LAUNCHER\" \"$@\"\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    String script = String.join("", matches(SHELL_BLOCK, page));

    new Shell(clone)
        .set("HOME", clone)
        .set("LAUNCHER", Build.LAUNCHER)
        .start(List.of("bash", "-euc", script))
        .result()
        .expect(0);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(Path page) throws IOException {
    assertThat(matches(LOCAL_LINK, page))
        .allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
  }

  private static List<String> matches(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page)).results().map(match -> match.group(1)).toList();
  }
}
