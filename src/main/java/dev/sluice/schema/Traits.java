package dev.sluice.schema;

import java.io.Serializable;

/**
 * What is known of one field, apart from its members.
 *
 * @param fits the {@link Fits} of its own text
 * @param depth how many arrays lie around its values
 * @param mixed whether its child elements are markup within its text
 */
record Traits(int fits, int depth, boolean mixed) implements Serializable {
  /** The field exists, and that is all. */
  static final Traits BLANK = new Traits(Fits.ALL, 0, false);

  Traits merge(Traits other) {
    return new Traits(
        Fits.both(fits, other.fits), Math.max(depth, other.depth), mixed || other.mixed);
  }
}
