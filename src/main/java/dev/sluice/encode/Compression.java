package dev.sluice.encode;

/** How data files are compressed. ORC and Avro call gzip's algorithm zlib and deflate. */
public enum Compression {
  NONE,
  SNAPPY,
  GZIP,
  ZSTD
}
