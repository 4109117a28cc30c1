package dev.sluice.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Cli;
import dev.sluice.testing.Tables;
import dev.sluice.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The 90,000 people of data/create-data.sh, against what plain Spark makes of them. */
class ClassicSetTest {
  private static final SparkSession SPARK = TestSpark.session();
  private static final String PERSON =
      "name struct<first_name:string,last_name:string>,"
          + " address struct<city:string,street:string,country:string>";

  @TempDir static Path scratch;
  private static Dataset<Row> expected;

  @BeforeAll
  static void generate() {
    Path zip = scratch.resolve("zip");
    Path gzip = scratch.resolve("gzip");
    Cli.ok(
        "generate", "--to", zip, "--records=90000", "--container=zip", "--files=3", "--entries=3");
    Cli.ok("generate", "--to", gzip, "--records=90000", "--container=gzip", "--files=9");
    expected =
        SPARK
            .read()
            .text(gzip.toString())
            .selectExpr("from_xml(value, '" + PERSON + "') AS person")
            .select("person.*")
            .coalesce(1)
            .cache();
  }

  @ParameterizedTest
  @CsvSource({"parquet, zstd", "orc, snappy"})
  void givesTheSameRowsInOneFileNoLargerThanSparks(String format, String codec) throws IOException {
    Path sparks = scratch.resolve(format);
    expected.write().format(format).option("compression", codec).save(sparks.toString());

    for (String container : new String[] {"zip", "gzip"}) {
      Path ours = scratch.resolve(container + "-" + format);
      Cli.ok("convert", scratch.resolve(container), "--to", ours, "--format", format);

      Dataset<Row> rows = SPARK.read().format(format).load(ours.toString());
      assertThat(rows.count()).isEqualTo(90_000);
      assertThat(rows.exceptAll(expected).isEmpty()).isTrue();
      assertThat(sizeOfOnlyFile(ours)).isLessThanOrEqualTo(sizeOfOnlyFile(sparks));
    }
  }

  private static long sizeOfOnlyFile(Path table) throws IOException {
    assertThat(Tables.dataFiles(table)).hasSize(1);
    return Files.size(table.resolve(Tables.dataFiles(table).get(0)));
  }
}
