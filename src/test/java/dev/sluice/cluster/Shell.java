package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs as a user would, in a directory and with no more environment than cron gives. */
final class Shell {
  private final Path directory;
  private final Map<String, String> environment = new HashMap<>();

  Shell(Path directory) {
    this.directory = directory;
    set("PATH", System.getenv("PATH"));
    set("JAVA_HOME", System.getProperty("java.home"));
    set("SLUICE_JAVA_OPTS", Build.QUICK_JVM);
    set("SPARK_LOCAL_IP", "127.0.0.1");
    set("AWS_EC2_METADATA_DISABLED", true);
  }

  Shell set(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  /** Runs run.sh. */
  Result sluice(Object... arguments) {
    return start(List.of(Build.LAUNCHER), arguments).result();
  }

  /** Starts a program; an argument that is a list stands for its items. */
  Running start(List<?> program, Object... arguments) {
    Stream<?> words =
        Stream.of(arguments)
            .flatMap(it -> it instanceof List<?> list ? list.stream() : Stream.of(it));
    List<String> command = Stream.concat(program.stream(), words).map(Object::toString).toList();
    try {
      Path out = Files.createTempFile(directory, "process", ".out");
      Path err = Files.createTempFile(directory, "process", ".err");
      ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      return new Running(
          builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  record Running(Process process, Path out, Path err) {
    Result result() {
      try {
        process.getOutputStream().close();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
          process.destroy();
          throw new AssertionError("The process hangs:\n" + Files.readString(err));
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  record Result(int status, String out, String err) {
    Result expect(int expectedStatus) {
      assertThat(status).as("exit status after:%n%s%n%s", out, err).isEqualTo(expectedStatus);
      return this;
    }
  }
}
