/** The data source named {@code sluice}: Spark's way in to reading inputs and tables. */
package dev.sluice.connector;
