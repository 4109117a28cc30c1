package dev.sluice.convert;

import dev.sluice.column.StructVector;
import dev.sluice.column.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column or nested field of a batch, under a name. Taking it copies nothing. */
record Pick(String name, List<String> path, DataType type) implements Serializable {
  static List<Pick> allOf(StructType schema) {
    return new Pick("", List.of(), schema).fields();
  }

  static StructType schemaOf(List<Pick> picks) {
    return new StructType(
        picks.stream()
            .map(pick -> DataTypes.createStructField(pick.name, pick.type, true))
            .toArray(StructField[]::new));
  }

  /** Follows names in any letter case, as SQL does. Empty if one is unknown or ambiguous. */
  static Optional<Pick> find(List<Pick> columns, List<String> names) {
    List<Pick> matches =
        columns.stream().filter(column -> column.name.equalsIgnoreCase(names.get(0))).toList();
    if (matches.size() != 1) {
      return Optional.empty();
    }
    return names.size() == 1
        ? Optional.of(matches.get(0))
        : find(matches.get(0).fields(), names.subList(1, names.size()));
  }

  /** Empty unless this is a struct. */
  List<Pick> fields() {
    if (!(type instanceof StructType struct)) {
      return List.of();
    }
    return Arrays.stream(struct.fields())
        .map(
            field ->
                new Pick(
                    field.name(),
                    Stream.concat(path.stream(), Stream.of(field.name())).toList(),
                    field.dataType()))
        .toList();
  }

  Pick as(String newName) {
    return new Pick(newName, path, type);
  }

  Vector from(StructVector batch) {
    Vector vector = batch;
    for (String field : path) {
      StructVector struct = (StructVector) vector;
      vector = struct.child(struct.schema().fieldIndex(field));
    }
    return vector;
  }
}
