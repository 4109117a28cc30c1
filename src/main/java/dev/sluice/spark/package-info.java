/** Starts Spark, runs tasks on it, and moves rows between Spark and column vectors. */
package dev.sluice.spark;
