package dev.sluice.spark.table;

import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of a query as text. Only one of Spark's partitions is in memory at a time. */
public final class QueryResult {
  private static final Map<String, String> JSON_OPTIONS =
      Map.of(
          "ignoreNullFields", "false",
          "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
          "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

  private final StructField[] columns;

  /** With the columns named by position, since a query may give two the same name. */
  private final Dataset<Row> rows;

  QueryResult(Dataset<Row> result) {
    this.columns = result.schema().fields();
    this.rows = result.toDF(positions().mapToObj(i -> "c" + i).toArray(String[]::new));
  }

  public List<String> columnNames() {
    return Arrays.stream(columns).map(StructField::name).toList();
  }

  /** Nested values are in JSON, and binary ones in Base64. */
  public Iterator<List<@Nullable String>> texts() {
    Iterable<Row> all = asText()::toLocalIterator;
    return StreamSupport.stream(all.spliterator(), false).map(this::cells).iterator();
  }

  public List<List<@Nullable String>> firstTexts(int count) {
    return asText().takeAsList(count).stream().map(this::cells).toList();
  }

  public Iterator<String> jsonLines() {
    Column[] named =
        positions().mapToObj(i -> col("c" + i).as(columns[i].name())).toArray(Column[]::new);
    return rows.select(to_json(struct(named), JSON_OPTIONS))
        .as(Encoders.STRING())
        .toLocalIterator();
  }

  private Dataset<Row> asText() {
    return rows.select(
        positions()
            .mapToObj(i -> text(col("c" + i), columns[i].dataType()))
            .toArray(Column[]::new));
  }

  private List<@Nullable String> cells(Row row) {
    return positions().mapToObj(row::getString).toList();
  }

  private IntStream positions() {
    return IntStream.range(0, columns.length);
  }

  private static Column text(Column value, DataType type) {
    if (type instanceof StructType || type instanceof ArrayType || type instanceof MapType) {
      return to_json(value, JSON_OPTIONS);
    }
    return type == DataTypes.BinaryType ? base64(value) : value.cast(DataTypes.StringType);
  }
}
