package dev.sluice.job;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sluice.support.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** A five-field cron expression in a zone. */
public final class Cron {
  private static final CronParser PARSER =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

  private final String expression;
  private final ZoneId zone;
  private final ExecutionTime times;

  public Cron(String expression, ZoneId zone) {
    this.expression = expression;
    this.zone = zone;
    try {
      times = ExecutionTime.forCron(PARSER.parse(expression));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Text.quote(expression)
              + " is no cron expression. Give minute, hour, day, month and weekday, as in"
              + " '*/10 * * * *'",
          e);
    }
    if (times.nextExecution(Instant.EPOCH.atZone(zone)).isEmpty()) {
      throw new IllegalArgumentException(
          Text.quote(expression) + " never comes. Give a day that the month has");
    }
  }

  public String expression() {
    return expression;
  }

  public ZoneId zone() {
    return zone;
  }

  public Optional<Instant> firstAfter(Instant time) {
    return times.nextExecution(minuteOf(time)).map(ZonedDateTime::toInstant);
  }

  public Optional<Instant> lastUpTo(Instant time) {
    ZonedDateTime minute = minuteOf(time);
    return (times.isMatch(minute) ? Optional.of(minute) : times.lastExecution(minute))
        .map(ZonedDateTime::toInstant);
  }

  private ZonedDateTime minuteOf(Instant time) {
    return time.truncatedTo(ChronoUnit.MINUTES).atZone(zone);
  }
}
