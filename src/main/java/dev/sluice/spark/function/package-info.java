/** The partition functions in Spark SQL and as {@code Column} functions. */
package dev.sluice.spark.function;
