package dev.sluice.partition;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** Reads ISO times. */
final class TimeText {
  private TimeText() {}

  static long micros(String text, ZoneId zone) {
    LocalDateTime time =
        text.length() == 10
            ? LocalDate.parse(text).atStartOfDay()
            : LocalDateTime.parse(text.replace(' ', 'T'));
    return time.atZone(zone).toEpochSecond() * 1_000_000;
  }
}
