package dev.sluice.encode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Sluice;
import dev.sluice.testing.DuckDb;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What readers prune by, on a file with several pages in each column. */
class ParquetFileTest {
  private static final SparkSession SPARK = TestSpark.session();
  @TempDir static Path table;
  private static Dataset<Row> rows;

  @BeforeAll
  static void write() {
    rows =
        SPARK
            .range(0, 150_000, 1, 1)
            .selectExpr(
                "id",
                "int(id / 1000) - 20 AS step",
                "if(id between 60000 and 140000, null, 'ü' || int(id / 500)) AS sparse",
                "repeat('x', 70) || id AS long",
                "if(id = 7, double('NaN'), id / -4) AS real",
                "cast(id - 999 as decimal(30, 2)) AS exact",
                "timestamp_seconds(id) AS ts",
                "sequence(0, id % 3) AS list");
    Sluice.write(rows).to(table.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id = 131072",
        "step = -20 or step = 129",
        "sparse = 'ü299'",
        "sparse is null and id > 139990",
        "long = repeat('x', 70) || '149999'",
        "real > -1",
        "real < -37000",
        "exact = -999",
        "ts >= timestamp_seconds(149990)"
      })
  void pruningLosesNoRow(String condition) {
    List<Row> expected = rows.where(condition).collectAsList();
    assertThat(expected).isNotEmpty();
    assertThat(SPARK.read().parquet(table.toString()).where(condition).collectAsList())
        .isEqualTo(expected);
  }

  @Test
  void statisticsAreExact() {
    assertThat(metadata("stats_min_value, stats_max_value, stats_null_count", "'step', 'sparse'"))
        .containsExactly("-20|129|0", "ü0|ü99|80001");
  }

  @Test
  void onlyColumnsThatRepeatHaveADictionary() {
    assertThat(metadata("dictionary_page_offset is not null", "'id', 'step', 'sparse', 'long'"))
        .containsExactly("false", "true", "true", "false");
  }

  @Test
  void timesHaveTheStandardType() {
    assertThat(metadata("type, compression", "'ts'")).containsExactly("INT64|ZSTD");
  }

  private static List<String> metadata(String what, String columns) {
    return DuckDb.query(
        "select %s from parquet_metadata('%s/*.parquet') where path_in_schema in (%s) order by column_id"
            .formatted(what, table, columns));
  }
}
