package dev.sluice.encode;

/** The formats of a table's data files. */
public enum FileFormat {
  PARQUET,
  ORC,
  AVRO,
  TEXT
}
