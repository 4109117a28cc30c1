package dev.sluice.partition;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;

/** Speed trick: a zone's offsets, remembered by the day, since asking its rules allocates. */
final class ZoneOffsets {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int MAX_DAYS = 1 << 16;

  /** Added to offsets, to keep them above {@link LongIndex#ABSENT}. */
  private static final int BIAS = SECONDS_PER_DAY;

  private final ZoneRules rules;
  private final boolean fixed;
  private final int fixedSeconds;
  private final LongIndex byDay = new LongIndex();

  ZoneOffsets(ZoneId zone) {
    rules = zone.getRules();
    fixed = rules.isFixedOffset();
    fixedSeconds = ask(0);
  }

  long toLocal(long epochSeconds) {
    return epochSeconds + (fixed ? fixedSeconds : offsetAt(epochSeconds));
  }

  private int offsetAt(long epochSeconds) {
    long day = Math.floorDiv(epochSeconds, SECONDS_PER_DAY);
    int known = byDay.get(day);
    if (known != LongIndex.ABSENT) {
      return known - BIAS;
    }
    int offset = ask(epochSeconds);
    long start = day * SECONDS_PER_DAY;
    if (byDay.size() < MAX_DAYS && ask(start) == offset && ask(start + SECONDS_PER_DAY) == offset) {
      byDay.put(day, offset + BIAS);
    }
    return offset;
  }

  private int ask(long epochSeconds) {
    return rules.getOffset(Instant.ofEpochSecond(epochSeconds)).getTotalSeconds();
  }
}
