package dev.sluice.spark.table;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The rows of an Avro file. Spark's Avro reader is not part of its distribution. */
final class AvroRows implements FileScan.Rows {
  private final DataFileStream<GenericRecord> records;
  private final Converter converter;

  /** From Avro's value to Spark's internal one. */
  private interface Converter {
    Object convert(Object value);

    default @Nullable Object orNull(@Nullable Object value) {
      return value == null ? null : convert(value);
    }
  }

  AvroRows(InputStream in, StructType wanted) throws IOException {
    this.records = new DataFileStream<>(in, new GenericDatumReader<>());
    this.converter = ofStruct(records.getSchema(), wanted);
  }

  @Override
  public @Nullable InternalRow next() {
    return records.hasNext() ? (InternalRow) converter.convert(records.next()) : null;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  /** Every stored value is a union of null and its type. */
  private static Converter of(Schema union, DataType type) {
    Schema stored = union.getTypes().get(1);
    if (type instanceof StructType struct) {
      return ofStruct(stored, struct);
    } else if (type instanceof ArrayType array) {
      Converter element = of(stored.getElementType(), array.elementType());
      return value -> arrayOf((Collection<?>) value, element);
    } else if (type instanceof MapType map) {
      Converter entry = of(stored.getValueType(), map.valueType());
      return value ->
          new ArrayBasedMapData(
              arrayOf(((Map<?, ?>) value).keySet(), AvroRows::textOf),
              arrayOf(((Map<?, ?>) value).values(), entry));
    } else if (type instanceof DecimalType decimal) {
      return value ->
          Decimal.apply(
              new BigDecimal(new BigInteger(bytesOf(value)), decimal.scale()),
              decimal.precision(),
              decimal.scale());
    }
    return switch (type.typeName()) {
      case "string" -> AvroRows::textOf;
      case "binary" -> AvroRows::bytesOf;
      case "byte" -> value -> ((Integer) value).byteValue();
      case "short" -> value -> ((Integer) value).shortValue();
      default -> value -> value;
    };
  }

  /** A field that is newer than the file stays null. */
  private static Converter ofStruct(Schema stored, StructType struct) {
    Map<String, Schema.Field> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    stored.getFields().forEach(field -> byName.put(field.name(), field));
    int[] positions = new int[struct.length()];
    Converter[] converters = new Converter[struct.length()];
    for (int i = 0; i < positions.length; i++) {
      Schema.Field field = byName.get(struct.fields()[i].name());
      positions[i] = field == null ? -1 : field.pos();
      converters[i] =
          field == null ? value -> value : of(field.schema(), struct.fields()[i].dataType());
    }
    return value -> {
      InternalRow row = new GenericInternalRow(positions.length);
      for (int i = 0; i < positions.length; i++) {
        if (positions[i] >= 0) {
          row.update(i, converters[i].orNull(((GenericRecord) value).get(positions[i])));
        }
      }
      return row;
    };
  }

  private static GenericArrayData arrayOf(Collection<?> values, Converter element) {
    return new GenericArrayData(values.stream().map(element::orNull).toArray());
  }

  private static UTF8String textOf(Object value) {
    return value instanceof Utf8 text
        ? UTF8String.fromBytes(text.getBytes(), 0, text.getByteLength())
        : UTF8String.fromString(value.toString());
  }

  private static byte[] bytesOf(Object value) {
    byte[] bytes = new byte[((ByteBuffer) value).remaining()];
    ((ByteBuffer) value).get(bytes);
    return bytes;
  }
}
