/**
 * Turns column vectors into Parquet, ORC, Avro and text: first into segments that any task can
 * encode, then into files by joining segments.
 */
package dev.sluice.encode;
