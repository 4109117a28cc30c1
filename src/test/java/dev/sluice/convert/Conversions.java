package dev.sluice.convert;

import dev.sluice.testing.Cli;
import dev.sluice.testing.DuckDb;
import dev.sluice.testing.Tables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A directory of inputs and a table, for tests that convert the one into the other. */
abstract class Conversions {
  @TempDir Path scratch;

  Path in() {
    return scratch.resolve("in");
  }

  Path out() {
    return scratch.resolve("out");
  }

  void put(String name, String content) {
    try {
      Files.writeString(Files.createDirectories(in()).resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Cli convert(Object... options) {
    return Cli.run(
        Stream.concat(Stream.of("convert", in(), "--to", out()), Stream.of(options)).toArray());
  }

  List<String> query(String sql) {
    return DuckDb.query(out(), sql);
  }

  List<String> columns() {
    return query("select column_name from (describe t)");
  }

  List<String> files() {
    return Tables.dataFiles(out());
  }
}
