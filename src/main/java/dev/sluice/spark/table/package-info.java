/** Reads a table's commit as a Dataset, with typed partition columns and partition pruning. */
package dev.sluice.spark.table;
