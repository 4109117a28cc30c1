/** Finds the input files and opens the containers in them, down to streams of plain content. */
package dev.sluice.input;
