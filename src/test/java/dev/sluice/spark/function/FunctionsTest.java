package dev.sluice.spark.function;

import static dev.sluice.spark.function.Functions.by_bucket;
import static dev.sluice.spark.function.Functions.by_hash;
import static dev.sluice.spark.function.Functions.by_list;
import static dev.sluice.spark.function.Functions.by_range;
import static dev.sluice.spark.function.Functions.by_time;
import static dev.sluice.spark.function.Functions.by_truncate;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.support.Failures;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
  private static SparkSession spark;

  @BeforeAll
  static void register() {
    spark = TestSpark.session().newSession();
    spark.conf().set("spark.sql.codegen.fallback", "false");
    Functions.register(spark);
  }

  /**
   * The buckets are the hashes in appendix B of Iceberg's specification, without their sign bit.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          by_bucket(@, 2147483647)        | 34                                   | 2017239379
          by_bucket(@, 2147483647)        | 34L                                  | 2017239379
          by_bucket(@, 2147483647)        | 14.20                                | 1646729059
          by_bucket(@, 2147483647)        | cast(14.20 as decimal(30, 2))        | 1646729059
          by_bucket(@, 2147483647)        | date'2017-11-16'                     | 1494153226
          by_bucket(@, 2147483647)        | timestamp'2017-11-16T14:31:08-08:00' | 99539207
          by_bucket(@, 2147483647)        | 'iceberg'                            | 1210000089
          by_bucket(@, 2147483647)        | x'00010203'                          | 1958800441
          by_truncate(@, 10)              | -1                                   | -10
          by_truncate(@, 50)              | 10.65                                | 10.50
          by_truncate(@, 3)               | 'iceberg'                            | ice
          by_hash(@, 7)                   | 'Köln'                               | 4_hash
          by_hash(@, 7)                   | cast(null as string)                 | null
          by_hash(@, 7)                   | null                                 | null
          by_list(@, 'a', array(true))    | true                                 | a_list
          by_list(@, 'a', array(1))       | cast(null as int)                    | list
          by_range(@, 0.1, 0.2)           | float(0.1)                           | 0.1_range
          by_range(@, 1, 2, 3)            | cast(1.5 as decimal(30, 2))          | 2_range
          by_range(@, date'2020-01-01')   | date'2019-01-01'                     | 2020-01-01_range
          by_time(@, 'yyyy-MM/dd')        | timestamp_ntz'2013-07-16 23:30:00'   | 2013-07/16
          """)
  void generatedAndInterpretedCodeAgree(String call, String value, String expected) {
    // A constant is folded by the interpreter; a value that depends on the row is not.
    String sql =
        "select string(%s), string(%s) from range(0, 1, 1, 1)"
            .formatted(
                call.replace("@", value), call.replace("@", "if(id = 0, " + value + ", null)"));
    assertThat(spark.sql(sql).collectAsList().get(0).mkString(" "))
        .isEqualTo(expected + " " + expected);
  }

  @Test
  void columnFunctionsWorkWithSparksOwnWriter(@TempDir Path directory) {
    Dataset<Row> rows =
        spark
            .range(100)
            .select(
                col("id"),
                by_hash(col("id"), 2).as("hash"),
                by_range(col("id"), 49, 99).as("range"),
                by_list(col("id"), "few", List.of(1, 2), "one", new int[] {3}).as("list"),
                by_time(col("id"), "yyyy", "epoch_seconds").as("year"),
                by_bucket(col("id"), 1).as("bucket"),
                by_truncate(col("id"), 100).as("hundred"));
    rows.write()
        .mode("overwrite")
        .partitionBy("hash", "range", "list", "year", "bucket", "hundred")
        .parquet(directory.toString());
    Path partition =
        directory.resolve("hash=1_hash/range=49_range/list=one_list/year=1970/bucket=0/hundred=0");
    assertThat(spark.read().parquet(partition.toString()).as(Encoders.LONG()).collectAsList())
        .containsExactly(3L);
  }

  @Test
  void aCallCanBeGroupedByAndNamesItsColumn() {
    Dataset<Row> counts =
        spark.sql(
            "select by_hash(id, 2), count(*) from range(9) group by by_hash(id, 2) order by 1");
    assertThat(counts.columns()[0]).isEqualTo("by_hash(id, 2)");
    assertThat(counts.collectAsList())
        .map(Row::toString)
        .containsExactly("[0_hash,5]", "[1_hash,4]");
  }

  @Test
  void timeIsReckonedInTheSessionsZone() {
    SparkSession tokyo = spark.newSession();
    tokyo.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    Functions.register(tokyo);
    assertThat(tokyo.sql("select by_time(timestamp_seconds(0), 'HH')").first().getString(0))
        .isEqualTo("09");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          by_hash(id, id)                                   | is not a constant
          by_hash(array(id), 2)                             | has type array<bigint>
          by_time(date'2013-01-01', 'YYYY-MM')              | Write 'yyyy-MM'
          by_time(concat('2013-02-', id + 29), 'yyyy')      | '2013-02-29'
          """)
  void errorsNameTheirCause(String call, String message) {
    assertThatThrownBy(() -> spark.sql("select " + call + " from range(1)").collectAsList())
        .satisfies(failure -> assertThat(Failures.message(failure)).contains(message));
  }

  @Test
  void theExtensionGivesANewSessionTheFunctions() {
    SparkSession shared = TestSpark.session();
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    try {
      SparkSession extended =
          SparkSession.builder().withExtensions(new SluiceExtensions()).getOrCreate();
      assertThat(extended.sql("select by_hash(8, 7)").first().getString(0)).isEqualTo("1_hash");
    } finally {
      SparkSession.setDefaultSession(shared);
      SparkSession.setActiveSession(shared);
    }
  }
}
