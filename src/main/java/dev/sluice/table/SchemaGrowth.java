package dev.sluice.table;

import dev.sluice.support.SluiceException;
import dev.sluice.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Adds new fields to a schema, at any depth. Names match in any letter case, as they do in SQL. */
final class SchemaGrowth {
  private SchemaGrowth() {}

  static StructType merge(StructType current, StructType next) {
    return mergeFields("", current, next);
  }

  private static StructType mergeFields(String prefix, StructType current, StructType next) {
    Map<String, StructField> fields = new LinkedHashMap<>();
    for (StructType side : List.of(current, next)) {
      for (StructField field : side.fields()) {
        fields.merge(
            field.name().toLowerCase(Locale.ROOT),
            field,
            (old, added) ->
                DataTypes.createStructField(
                    old.name(),
                    mergeTypes(prefix + old.name(), old.dataType(), added.dataType()),
                    true));
      }
    }
    return DataTypes.createStructType(new ArrayList<>(fields.values()));
  }

  private static DataType mergeTypes(String column, DataType current, DataType next) {
    if (current instanceof StructType a && next instanceof StructType b) {
      return mergeFields(column + ".", a, b);
    } else if (current instanceof ArrayType a && next instanceof ArrayType b) {
      return DataTypes.createArrayType(mergeTypes(column, a.elementType(), b.elementType()));
    } else if (current instanceof MapType a && next instanceof MapType b) {
      return DataTypes.createMapType(
          mergeTypes(column, a.keyType(), b.keyType()),
          mergeTypes(column, a.valueType(), b.valueType()));
    } else if (current.equals(next)) {
      return current;
    }
    throw new SluiceException(
        Text.format(
            "Cannot write the column %s as %s: the table has it as %s. Cast it with --select,"
                + " rewrite the table with --widen, or replace it with --mode overwrite.",
            Text.quote(column),
            Text.printable(next.simpleString()),
            Text.printable(current.simpleString())));
  }
}
