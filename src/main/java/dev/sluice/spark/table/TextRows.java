package dev.sluice.spark.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.table.TextRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of a text file. Spark's CSV reader drops a row that is one null, and has no nesting. */
final class TextRows implements FileScan.Rows {
  private static final JsonFactory JSON = new JsonFactory();

  private final TextRecords records;
  private final StructField[] columns;
  private final int[] positions;
  private final Map<DataType, TextCast> casts = new HashMap<>();

  TextRows(TextRecords records, StructType fileSchema, StructType wanted) {
    this.records = records;
    this.columns = wanted.fields();
    this.positions = Arrays.stream(wanted.fieldNames()).mapToInt(fileSchema::fieldIndex).toArray();
  }

  @Override
  public @Nullable InternalRow next() throws IOException {
    if (!records.next()) {
      return null;
    }
    InternalRow row = new GenericInternalRow(columns.length);
    for (int i = 0; i < columns.length; i++) {
      byte[] text = records.field(positions[i]);
      row.update(i, text == null ? null : valueOf(text, columns[i].dataType()));
    }
    return row;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  private @Nullable Object valueOf(byte[] text, DataType type) throws IOException {
    if (!(type instanceof StructType || type instanceof ArrayType || type instanceof MapType)) {
      return cast(type).valueOf(text);
    }
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      return read(json, type);
    }
  }

  /** Reads the value that starts at the current token. */
  private @Nullable Object read(JsonParser json, DataType type) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    } else if (type instanceof StructType struct) {
      return readStruct(json, struct);
    } else if (type instanceof MapType map) {
      return readMap(json, map);
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        elements.add(read(json, array.elementType()));
      }
      return new GenericArrayData(elements.toArray());
    }
    return cast(type).valueOf(json.getText());
  }

  private InternalRow readStruct(JsonParser json, StructType struct) throws IOException {
    StructField[] fields = struct.fields();
    InternalRow row = new GenericInternalRow(fields.length);
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      int index = 0;
      while (!fields[index].name().equalsIgnoreCase(name)) {
        index++;
      }
      json.nextToken();
      row.update(index, read(json, fields[index].dataType()));
    }
    return row;
  }

  private ArrayBasedMapData readMap(JsonParser json, MapType map) throws IOException {
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      keys.add(cast(map.keyType()).valueOf(key));
      json.nextToken();
      values.add(read(json, map.valueType()));
    }
    return ArrayBasedMapData.apply(keys.toArray(), values.toArray());
  }

  private TextCast cast(DataType type) {
    return casts.computeIfAbsent(type, key -> new TextCast(type, "UTC"));
  }
}
