/** Sorts rows into partitions and stages files of the wanted count, size and order. */
package dev.sluice.write;
