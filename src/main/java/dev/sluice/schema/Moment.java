package dev.sluice.schema;

import static dev.sluice.schema.Times.INVALID;

/** A date or time as it was written. Mutable, so that reading allocates nothing. */
final class Moment {
  /** The local midnight of the date if days come before months, or {@code INVALID}. */
  long dayFirst;

  long monthFirst;
  boolean hasTime;
  long microOfDay;

  /** Whether the text goes on below microseconds. */
  boolean tooFine;

  boolean hasOffset;
  int offsetSeconds;

  void clear() {
    setDate(INVALID);
    hasTime = false;
    microOfDay = 0;
    tooFine = false;
    hasOffset = false;
    offsetSeconds = 0;
  }

  void setDate(long midnight) {
    dayFirst = midnight;
    monthFirst = midnight;
  }

  /** Drops the other reading if the user has said whether days or months come first. */
  void settle(int order) {
    if (order != 0) {
      setDate(order == Fits.DAY_FIRST ? dayFirst : monthFirst);
    }
  }

  /** The orders of day and month under which the date exists. */
  int orders() {
    if (dayFirst == monthFirst) {
      return dayFirst == INVALID ? 0 : Fits.ORDERS;
    }
    return (dayFirst == INVALID ? 0 : Fits.DAY_FIRST)
        | (monthFirst == INVALID ? 0 : Fits.MONTH_FIRST);
  }

  boolean isUnambiguous() {
    return orders() != 0 && !Fits.isAmbiguous(orders());
  }

  int fits() {
    if (orders() == 0 || tooFine) {
      return Fits.TEXT;
    }
    return orders() | Fits.TIMESTAMP | (hasTime || hasOffset ? 0 : Fits.DATE);
  }

  long local(int orders) {
    return ((orders & Fits.MONTH_FIRST) != 0 ? monthFirst : dayFirst) + microOfDay;
  }
}
