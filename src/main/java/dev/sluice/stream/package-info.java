/**
 * Continuous conversion. Records from a socket or a clock go to a durable spool, and each closed
 * batch, like each set of files from a watched directory, takes the same path as any conversion.
 */
package dev.sluice.stream;
