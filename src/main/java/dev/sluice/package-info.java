/** The library's entry points. Start at {@link dev.sluice.Sluice}. */
package dev.sluice;
