package dev.sluice.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A table's directory as a program that lists it sees it. */
public final class Tables {
  private Tables() {}

  /** The paths of the data files, relative to the table and in order. */
  public static List<String> dataFiles(Path table) {
    try (Stream<Path> paths = Files.walk(table)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> table.relativize(path).toString())
          .filter(path -> !path.matches("(.*/)?[_.].*"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
