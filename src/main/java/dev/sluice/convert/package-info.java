/** The one pipeline behind every entry point: read, shape, partition, stage, commit. */
package dev.sluice.convert;
