package dev.sluice.connector;

import dev.sluice.convert.Conversion;
import dev.sluice.convert.ConvertOptions;
import dev.sluice.convert.Converter;
import dev.sluice.option.Options;
import dev.sluice.partition.PartitionOptions;
import dev.sluice.spark.Engine;
import dev.sluice.support.Progress;
import dev.sluice.support.UsageException;
import dev.sluice.table.Mode;
import dev.sluice.table.StreamBatch;
import dev.sluice.table.TableOptions;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.execution.streaming.sources.ForeachBatchSink;
import org.apache.spark.sql.streaming.OutputMode;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.runtime.BoxedUnit;

/** {@code writeStream().format("sluice")}: one commit for each batch, and none for a replay. */
record SluiceSink(Options options) implements Sink {
  /** The query's id lives in its checkpoint, as do the numbers of its batches. */
  private static final String QUERY_ID = "sql.streaming.queryId";

  private static final Set<String> SPARKS_OWN = Set.of("checkpointlocation", "queryname");

  static SluiceSink of(
      scala.collection.Map<String, String> settings,
      Seq<String> partitionColumns,
      OutputMode mode) {
    Options options = Options.NONE;
    for (Iterator<String> columns = partitionColumns.iterator(); columns.hasNext(); ) {
      options =
          options.with(PartitionOptions.PARTITION, "`" + columns.next().replace("`", "``") + "`");
    }
    for (Iterator<String> names = settings.keysIterator(); names.hasNext(); ) {
      String name = names.next();
      if (name.equalsIgnoreCase("path")) {
        options = options.with(ConvertOptions.TO, settings.apply(name));
      } else if (!SPARKS_OWN.contains(name.toLowerCase(Locale.ROOT))) {
        options =
            options.with(Options.named(name, Conversion.WRITER_OPTIONS), settings.apply(name));
      }
    }
    if (!mode.equals(OutputMode.Append()) || options.get(TableOptions.MODE) != Mode.APPEND) {
      throw new UsageException(
          "Cannot stream into a table in any mode but append. Leave the mode out.");
    } else if (!options.has(ConvertOptions.TO)) {
      throw new UsageException("Cannot stream without a table. Pass its directory to start().");
    }
    return new SluiceSink(options);
  }

  @Override
  public void addBatch(long batchId, Dataset<Row> data) {
    SparkSession spark = data.sparkSession();
    StreamBatch batch = new StreamBatch(spark.sparkContext().getLocalProperty(QUERY_ID), batchId);
    // Spark refuses to plan anything on top of a streaming Dataset; this makes an ordinary one.
    new ForeachBatchSink<Row>(
            (rows, id) -> {
              new Converter(Engine.of(spark), Progress.NONE).write(rows, options, batch);
              return BoxedUnit.UNIT;
            },
            ExpressionEncoder.apply(data.schema()))
        .addBatch(batchId, data);
  }

  /** Spark shows this in its progress reports. */
  @Override
  public String toString() {
    return "SluiceSink";
  }
}
