package dev.sluice;

import static dev.sluice.spark.function.Functions.by_hash;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.convert.Report;
import dev.sluice.support.UsageException;
import dev.sluice.testing.DuckDb;
import dev.sluice.testing.Tables;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library as the README shows it. */
class SluiceTest {
  private final SparkSession spark = TestSpark.session();
  @TempDir Path scratch;

  @Test
  void ourWriterAndSparksAgreeOnPartitions() {
    Path a = scratch.resolve("a");
    Path b = scratch.resolve("b");
    Sluice.register(spark);
    Dataset<Row> events = spark.read().format("sluice").load("data/sample/events");
    events
        .withColumn("bucket", by_hash(col("app"), 7))
        .write()
        .partitionBy("bucket")
        .parquet("" + a);
    Report report = Sluice.write(events).partition("by_hash(app, 7) AS bucket").files(3).to("" + b);

    assertThat(report.rowsWritten()).isEqualTo(events.count());
    assertThat(Tables.dataFiles(b)).hasSize(21);
    String rows = "select id, bucket from t order by id";
    assertThat(DuckDb.query(b, rows)).isEqualTo(DuckDb.query(a, rows));
    assertThat(Sluice.verify(spark, "" + b).isSound()).isTrue();
    assertThat(Sluice.verify(spark, "" + a, "hive", "by_hash(app, 7) AS bucket").isSound())
        .isTrue();
    assertThat(Sluice.verify(spark, "" + a, "hive", "by_hash(app, 3) AS bucket").isSound())
        .isFalse();
  }

  @Test
  void aWriterRefusesAnUnknownOptionAtOnce() {
    assertThatThrownBy(() -> Sluice.write(spark.range(1)).option("filesise", "1m"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("Did you mean fileSize?");
  }

  @Test
  void avroRefusesANameThatItCannotHold() {
    Dataset<Row> rows = spark.range(1).toDF("first-name");

    assertThatThrownBy(() -> Sluice.write(rows).format("avro").to(scratch.resolve("t").toString()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'first-name'");
    assertThat(scratch).isEmptyDirectory();
  }
}
