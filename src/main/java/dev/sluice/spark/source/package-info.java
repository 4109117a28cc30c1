/** Offers inputs and tables to Spark SQL. */
package dev.sluice.spark.source;
