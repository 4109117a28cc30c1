package dev.sluice.table;

import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** Asks a data file how many rows it has: from its footer if it has one, else by reading it. */
final class RowCounts {
  private RowCounts() {}

  static long of(TableDirectory table, FileStatus file, TableSpec spec) throws IOException {
    return switch (spec.format()) {
      case PARQUET -> ofParquet(file, table.hadoop());
      case ORC -> ofOrc(table.fs(), file.getPath());
      case AVRO -> ofAvro(table.fs(), file.getPath());
      case TEXT -> ofText(table.fs(), file.getPath(), spec);
    };
  }

  private static long ofParquet(FileStatus file, Configuration hadoop) throws IOException {
    try (var reader = ParquetFileReader.open(HadoopInputFile.fromStatus(file, hadoop))) {
      return reader.getRecordCount();
    }
  }

  private static long ofOrc(FileSystem fs, Path file) throws IOException {
    try (Reader reader =
        OrcFile.createReader(file, OrcFile.readerOptions(fs.getConf()).filesystem(fs))) {
      return reader.getNumberOfRows();
    }
  }

  private static long ofAvro(FileSystem fs, Path file) throws IOException {
    long rows = 0;
    try (InputStream in = fs.open(file);
        var blocks = new DataFileStream<>(in, new GenericDatumReader<>())) {
      for (; blocks.hasNext(); blocks.nextBlock()) {
        rows += blocks.getBlockCount();
      }
    }
    return rows;
  }

  private static long ofText(FileSystem fs, Path file, TableSpec spec) throws IOException {
    long rows = 0;
    try (TextRecords records = new TextRecords(fs, file, spec)) {
      while (records.next()) {
        rows++;
      }
    }
    return rows;
  }
}
