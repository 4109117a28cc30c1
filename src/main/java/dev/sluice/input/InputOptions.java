package dev.sluice.input;

import dev.sluice.option.Option;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;

/** The options that pick files and bound containers. */
public final class InputOptions {
  public static final Option<Glob> INCLUDE =
      Option.of("include", "GLOB", "Read only files and entries that match.", Glob::ofEnding)
          .repeatable();
  public static final Option<Glob> EXCLUDE =
      Option.of("exclude", "GLOB", "Pass over whatever matches.", Glob::ofEnding).repeatable();
  public static final Option<Instant> ARRIVED_BEFORE =
      Option.of(
          "arrivedBefore",
          "TIME",
          "Leave files that were modified at or after this time for a later run.",
          InputOptions::parseInstant);
  public static final Option<Integer> MAX_NESTING =
      Option.count("maxNesting", "How deep archives may lie inside each other.").orElse("4");

  public static final List<Option<?>> ALL = List.of(INCLUDE, EXCLUDE, ARRIVED_BEFORE, MAX_NESTING);

  private InputOptions() {}

  private static Instant parseInstant(String text) {
    try {
      return OffsetDateTime.parse(text.strip()).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("give a time such as 2024-03-01T10:00:00Z", e);
    }
  }
}
