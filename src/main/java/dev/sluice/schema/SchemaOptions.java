package dev.sluice.schema;

import dev.sluice.option.Option;
import dev.sluice.option.Options;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The options that decide types. */
public final class SchemaOptions {
  /** Kept as text: Spark's parser is slow to load, and only {@link #declared} needs it. */
  public static final Option<String> SCHEMA =
      Option.text(
          "schema", "DDL|FILE", "Read just these fields, as these types: 'id int, day date'.");

  public static final Option<ZoneId> ZONE =
      Option.of("zone", "ZONE", "Time zone of times without an offset.", SchemaOptions::parseZone)
          .orElse("UTC");

  public static final Option<String> TIME_FORMAT =
      Option.of(
              "timeFormat",
              "PATTERN",
              "A further spelling of dates or times, such as dd/MM/yyyy.",
              TimeFormat::checked)
          .repeatable();

  public static final Option<String> NULL_VALUE =
      Option.text("nullValue", "TEXT", "A spelling of null, such as NA.").repeatable();

  public static final Option<Integer> MAX_COLUMNS =
      Option.count("maxColumns", "Most fields that a schema may have, nested ones included.")
          .orElse("10000");

  public static final List<Option<?>> ALL =
      List.of(SCHEMA, ZONE, TIME_FORMAT, NULL_VALUE, MAX_COLUMNS);

  private SchemaOptions() {}

  /** The schema that the user gave, inline or in a local file. */
  public static Optional<StructType> declared(Options options) {
    return options.find(SCHEMA).map(text -> DeclaredSchema.checked(DeclaredSchema.read(text)));
  }

  private static ZoneId parseZone(String text) {
    try {
      // The default must not cost the loading of the zone database.
      return text.equals("UTC") ? ZoneId.ofOffset("UTC", ZoneOffset.UTC) : ZoneId.of(text.strip());
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("give a zone such as UTC, Europe/Berlin or +05:30", e);
    }
  }
}
