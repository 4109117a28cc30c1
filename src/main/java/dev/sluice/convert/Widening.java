package dev.sluice.convert;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.regexp_replace;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import dev.sluice.support.SluiceException;
import dev.sluice.support.Text;
import dev.sluice.table.Snapshot;
import dev.sluice.table.TableSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** How stored values become those of a wider type, for {@code --widen}. None is changed or lost. */
final class Widening {
  private static final String TEXT = "_text";

  private Widening() {}

  /** The table's spec with the types of {@code next}; empty if the two agree. */
  static Optional<TableSpec> of(TableSpec current, TableSpec next) {
    StructType columns = retypedFields(current.fileSchema(), next.fileSchema());
    if (columns.equals(current.fileSchema())) {
      return Optional.empty();
    }
    columns(current.fileSchema(), columns); // Refuses now what could not be done later.
    changedPaths(current.fileSchema(), columns, List.of())
        .forEach(path -> requireRowsStay(path, current));
    return Optional.of(
        new TableSpec(
            columns,
            current.partitionColumns(),
            current.partitioning(),
            current.layout(),
            current.zone(),
            current.encoding(),
            next.readMemory()));
  }

  static String describe(Snapshot table, TableSpec wider) {
    return Text.format(
        "Widening %s rewrites the table's %s.",
        changedPaths(table.spec().fileSchema(), wider.fileSchema(), List.of())
            .map(path -> Text.quote(String.join(".", path)))
            .collect(Collectors.joining(", ")),
        Text.count(table.files().size(), "file"));
  }

  /** The columns of {@code to}, given rows of {@code from}. */
  static List<Column> columns(StructType from, StructType to) {
    List<Column> columns = new ArrayList<>();
    for (Pick old : Pick.allOf(from)) {
      Column value = col(SqlShaping.quoted(old.path()));
      DataType wider = to.apply(old.name()).dataType();
      columns.add(convert(value, old.type(), wider, old.name()).as(old.name()));
    }
    return columns;
  }

  private static Stream<List<String>> changedPaths(DataType from, DataType to, List<String> path) {
    if (from instanceof StructType a && to instanceof StructType b) {
      return Stream.of(a.fieldNames())
          .flatMap(
              name ->
                  changedPaths(
                      a.apply(name).dataType(),
                      b.apply(name).dataType(),
                      Shaping.concat(path, List.of(name))));
    }
    return from.equals(to) ? Stream.empty() : Stream.of(path);
  }

  /** Old rows keep their directories, but 1 as text has another hash than as a number. */
  private static void requireRowsStay(List<String> path, TableSpec table) {
    Pattern name =
        Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(path.get(path.size() - 1)) + "(?!\\w)");
    for (String expression : table.partitioning()) {
      if (!expression.startsWith("by_time(") && name.matcher(expression).find()) {
        throw new SluiceException(
            Text.format(
                "Cannot widen the column %s: the table is partitioned by %s, so its rows might belong elsewhere. Convert all inputs again with --mode overwrite.",
                Text.quote(String.join(".", path)), Text.printable(expression)));
      }
    }
  }

  /** Fields that only one side has are no reason to rewrite. */
  private static StructType retypedFields(StructType current, StructType next) {
    List<Pick> nextFields = Pick.allOf(next);
    List<Pick> fields = new ArrayList<>();
    for (Pick field : Pick.allOf(current)) {
      DataType other = Pick.find(nextFields, field.path()).orElse(field).type();
      fields.add(new Pick(field.name(), field.path(), retyped(field.type(), other)));
    }
    return Pick.schemaOf(fields);
  }

  private static DataType retyped(DataType current, DataType next) {
    if (current instanceof StructType a && next instanceof StructType b) {
      return retypedFields(a, b);
    } else if (next instanceof ArrayType b) {
      DataType element = current instanceof ArrayType a ? a.elementType() : current;
      return DataTypes.createArrayType(retyped(element, b.elementType()));
    }
    return next;
  }

  private static Column convert(Column value, DataType from, DataType to, String name) {
    if (from.equals(to)) {
      return value;
    } else if (from instanceof ArrayType a && to instanceof ArrayType b) {
      convert(value, a.elementType(), b.elementType(), name); // Spark calls the lambda later.
      return transform(value, item -> convert(item, a.elementType(), b.elementType(), name));
    } else if (to instanceof ArrayType b) {
      return when(value.isNotNull(), array(convert(value, from, b.elementType(), name)));
    } else if (from instanceof StructType a && to instanceof StructType b) {
      return when(value.isNotNull(), fields(value, a, b, name));
    } else if (to instanceof StructType b && b.getFieldIndex(TEXT).isDefined()) {
      // An element that gains attributes or children keeps its value as their text.
      Column text = struct(value.as(TEXT));
      return when(value.isNotNull(), fields(text, new StructType().add(TEXT, from), b, name));
    } else if (from instanceof TimestampType && to instanceof StringType) {
      // A cast would leave out the offset.
      Column text = date_format(value, "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX");
      return regexp_replace(text, "\\.0{6}", "");
    } else if (from instanceof DoubleType && to instanceof StringType) {
      return udf((UDF1<Double, String>) Widening::plainText, to).apply(value);
    } else if (Cast.canUpCast(from, to)) {
      return from instanceof LongType ? exactly(value, to) : value.cast(to);
    }
    throw new SluiceException(
        Text.format(
            "Cannot widen the column %s from %s to %s without changing its values. Convert all"
                + " inputs again with --mode overwrite.",
            Text.quote(name),
            Text.printable(from.simpleString()),
            Text.printable(to.simpleString())));
  }

  private static Column fields(Column value, StructType from, StructType to, String name) {
    List<Column> fields = new ArrayList<>();
    for (Pick field : Pick.allOf(to)) {
      String path = name + "." + field.name();
      fields.add(
          Pick.find(Pick.allOf(from), field.path())
              .map(old -> convert(value.getField(old.name()), old.type(), field.type(), path))
              .orElseGet(() -> lit(null).cast(field.type()))
              .as(field.name()));
    }
    return struct(fields.toArray(Column[]::new));
  }

  /** A cast would write 1.0E7. */
  private static @Nullable String plainText(@Nullable Double number) {
    return number == null || number == 0 || !Double.isFinite(number)
        ? Objects.toString(number, null)
        : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** Spark counts a double as wider than a long, though it holds only 53 of its bits. */
  private static Column exactly(Column integer, DataType to) {
    Column wider = integer.cast(to);
    return when(wider.cast(DataTypes.LongType).eqNullSafe(integer), wider)
        .otherwise(raise_error(concat(lit(to.simpleString() + " cannot hold "), integer)));
  }
}
