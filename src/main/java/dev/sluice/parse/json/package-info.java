/** JSON lines: one object on each line. */
package dev.sluice.parse.json;
