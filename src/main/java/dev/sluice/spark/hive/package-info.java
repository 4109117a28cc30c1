/** Registers a table and its partitions in a Hive metastore. */
package dev.sluice.spark.hive;
