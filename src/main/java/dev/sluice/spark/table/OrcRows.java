package dev.sluice.spark.table;

import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcMapredRecordReader;
import org.apache.orc.mapred.OrcStruct;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.orc.OrcDeserializer;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of an ORC file, with timestamps as the instants that they are in any JVM's zone. */
final class OrcRows implements FileScan.Rows {
  private final Reader file;
  private final OrcMapredRecordReader<OrcStruct> records;
  private final OrcStruct record;
  private final OrcDeserializer deserializer;

  OrcRows(FileSystem fs, Path path, StructType wanted) throws IOException {
    file =
        OrcFile.createReader(
            path, OrcFile.readerOptions(fs.getConf()).filesystem(fs).useUTCTimestamp(true));
    TypeDescription type = TypeDescription.fromString(OrcUtils.getOrcSchemaString(wanted));
    records =
        new OrcMapredRecordReader<>(
            file.rows(file.options().schema(type).isSchemaEvolutionCaseAware(false)), type);
    record = records.createValue();
    deserializer = new OrcDeserializer(wanted, IntStream.range(0, wanted.length()).toArray());
  }

  @Override
  public @Nullable InternalRow next() throws IOException {
    return records.next(NullWritable.get(), record) ? deserializer.deserialize(record) : null;
  }

  @Override
  public void close() throws IOException {
    try (file) {
      records.close();
    }
  }
}
