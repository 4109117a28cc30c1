/** Rows in memory, as columns. Parsers fill these vectors and encoders read them. */
package dev.sluice.column;
