/**
 * Delimited text. The head of each file is read to find its layout; after that, rows are framed and
 * decoded as bytes.
 */
package dev.sluice.parse.delimited;
