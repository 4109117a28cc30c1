package dev.sluice.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Cli;
import dev.sluice.testing.DuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Directories as people have them, converted with no options. */
class LineFormatDirectoriesTest {
  private static final String REQUEST =
      "10.0.0.1 - - [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1\" %d 5 \"-\" \"curl\"\n";

  @TempDir Path input;
  @TempDir Path table;

  @Test
  void aWebServersLogsGiveItsRequestsAndNameItsErrorLog() throws IOException {
    Files.writeString(input.resolve("access.log"), REQUEST.formatted(200));
    try (OutputStream rotated =
        new GZIPOutputStream(Files.newOutputStream(input.resolve("access.log.2.gz")))) {
      rotated.write(REQUEST.formatted(404).getBytes(UTF_8));
    }
    Files.writeString(input.resolve("access.log.1"), "");
    Files.writeString(
        input.resolve("error.log"),
        "2024/03/01 10:00:00 [error] 7#7: *1 open() failed, client: 10.0.0.1, server: a\n"
            .repeat(500));

    Cli run = Cli.run("convert", input, "--to", table).exits(3);

    assertThat(run.out() + run.err()).contains("error.log");
    assertThat(DuckDb.query(table, "select status from t order by 1"))
        .containsExactly("200", "404");
  }

  @Test
  void exportsSavedInDifferentWaysMakeOneTableWithoutTheirReadme() throws IOException {
    Files.writeString(input.resolve("a.csv"), "id,price\n1,2.5\n");
    Files.writeString(input.resolve("b.csv"), "Prices;\r\n PRICE ;Id\r\n3,25;2\r\n");
    Files.writeString(input.resolve("c.tsv"), "id\tprice\t\n3\t4.75\t\n");
    Files.writeString(input.resolve("README"), "Exported on Monday\nAsk Anna\n");

    Cli run = Cli.run("convert", input, "--to", table).exits(3);

    assertThat(run.out() + run.err()).contains("README", "no delimiter", "a decimal comma");
    assertThat(DuckDb.query(table, "select id * price from t order by id"))
        .containsExactly("2.5", "6.5", "14.25");
  }
}
