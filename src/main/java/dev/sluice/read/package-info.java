/**
 * Reads a set of files as column batches: detects format and schema, cuts the work into tasks, and
 * judges afterwards which files may be kept. {@link dev.sluice.read.ReadPlan} is the way in.
 */
package dev.sluice.read;
