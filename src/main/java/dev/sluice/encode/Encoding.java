package dev.sluice.encode;

import dev.sluice.option.Option;
import dev.sluice.option.Options;
import dev.sluice.support.UsageException;
import java.io.Serializable;
import org.apache.spark.sql.types.StructType;

/** The format and compression of the files that a run writes. */
public record Encoding(FileFormat format, Compression compression) implements Serializable {
  public static final Option<FileFormat> FORMAT =
      Option.choice("format", FileFormat.class, "The format of the table's files.")
          .orElse("parquet");
  public static final Option<Compression> COMPRESSION =
      Option.choice(
          "compression",
          Compression.class,
          "Default: zstd for Parquet, snappy for ORC and Avro, none for text.");

  public Encoding {
    if (format == FileFormat.TEXT
        && compression != Compression.NONE
        && compression != Compression.GZIP) {
      throw new UsageException(
          "Cannot compress text with "
              + Option.spelling(compression)
              + ": not every reader opens it. Use --compression gzip or none.");
    }
  }

  public static Encoding of(Options options) {
    FileFormat format = options.get(FORMAT);
    Compression usual =
        switch (format) {
          case PARQUET -> Compression.ZSTD;
          case ORC, AVRO -> Compression.SNAPPY; // Older Hive and Impala read no zstd here.
          case TEXT -> Compression.NONE;
        };
    return new Encoding(format, options.find(COMPRESSION).orElse(usual));
  }

  /** Without the leading dot. */
  public String extension(StructType schema) {
    if (format != FileFormat.TEXT) {
      return Option.spelling(format);
    }
    return (TextFormat.isPlainLines(schema) ? "txt" : "csv")
        + (compression == Compression.GZIP ? ".gz" : "");
  }

  /** Refuses a schema that the format cannot hold, naming the column. */
  public FormatWriter writer(StructType schema) {
    Storable.check(schema);
    return switch (format) {
      case PARQUET -> new ParquetFormat(schema, compression);
      case ORC -> new OrcFormat(schema, compression);
      case AVRO -> new AvroFormat(schema, compression);
      case TEXT -> new TextFormat(schema, compression);
    };
  }
}
