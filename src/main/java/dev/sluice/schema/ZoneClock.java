package dev.sluice.schema;

import static dev.sluice.schema.Times.DAY;
import static dev.sluice.schema.Times.SECOND;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between a zone's local times and instants, remembering the last offset's period. */
final class ZoneClock {
  private final ZoneRules rules;

  // A day short of the period at either end, so that it holds for local times and instants alike.
  private long start;
  private long end;
  private long offset;

  ZoneClock(ZoneId zone) {
    rules = zone.getRules();
  }

  long toInstant(long local) {
    return local >= start && local < end ? local - offset : lookUpInstant(local);
  }

  long toLocal(long instant) {
    if (instant < start || instant >= end) {
      enterPeriod(instant);
    }
    return instant + offset;
  }

  private long lookUpInstant(long local) {
    enterPeriod(local);
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND), 0, ZoneOffset.UTC);
    return local - rules.getOffset(time).getTotalSeconds() * SECOND;
  }

  private void enterPeriod(long micros) {
    Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, SECOND));
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    start = previous == null ? Long.MIN_VALUE : previous.toEpochSecond() * SECOND + DAY;
    end = next == null ? Long.MAX_VALUE : next.toEpochSecond() * SECOND - DAY;
    offset = rules.getOffset(instant).getTotalSeconds() * SECOND;
  }
}
