/** Writes seeded sample and benchmark inputs. The same options always give the same records. */
package dev.sluice.generate;
