/** Arguments and printing, nothing else. */
package dev.sluice.cli;
