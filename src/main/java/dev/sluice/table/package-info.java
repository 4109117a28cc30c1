/**
 * A table on a file system: its commit log, its record of inputs, and the commits that change it.
 * docs/commit-log.md describes what is stored and why it is safe.
 */
package dev.sluice.table;
