/**
 * What an input format implements, and what all formats share: a window of UTF-8 bytes to scan, and
 * an output that takes records and rejects.
 */
package dev.sluice.parse;
