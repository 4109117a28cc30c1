/** Settings, each declared once for the command line, job files and the Java API. */
package dev.sluice.option;
