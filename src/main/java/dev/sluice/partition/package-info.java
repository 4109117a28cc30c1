/**
 * Decides which directory each row belongs in: the partition functions, their plug-in interface,
 * and the names of directories in both layouts.
 */
package dev.sluice.partition;
