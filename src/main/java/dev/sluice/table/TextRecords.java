package dev.sluice.table;

import dev.sluice.column.ByteSink;
import dev.sluice.input.GzipStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Splits a data file of a text table into records and fields, exactly as they were written. */
public final class TextRecords implements Closeable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final InputStream stored;
  private final InputStream in;
  private final boolean plainLines;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final ByteSink field = new ByteSink();
  private final List<byte @Nullable []> fields = new ArrayList<>();
  private int position;
  private int limit;

  public TextRecords(FileSystem fs, Path file, TableSpec spec) throws IOException {
    this.stored = fs.open(file);
    this.in = file.getName().endsWith(".gz") ? new GzipStream(stored) : stored;
    this.plainLines = spec.isPlainLines();
  }

  /** Moves to the next record; false at the end of the file. */
  public boolean next() throws IOException {
    fields.clear();
    boolean inQuotes = false;
    boolean quoted = false;
    int previous = '\n';
    for (int b = read(); b >= 0; previous = b, b = read()) {
      if (!inQuotes && (b == '\n' || (b == ',' && !plainLines))) {
        boolean isNull = field.size() == 0 && !quoted && !plainLines;
        fields.add(isNull ? null : Arrays.copyOf(field.bytes(), field.size()));
        field.setSize(0);
        quoted = false;
        if (b == '\n') {
          return true;
        }
      } else if (b != '"' || plainLines) {
        field.write(b);
      } else {
        if (!inQuotes && previous == '"') {
          field.write(b);
        }
        inQuotes = !inQuotes;
        quoted = true;
      }
    }
    if (previous != '\n' || inQuotes) {
      throw new IOException("it ends inside a record");
    }
    return false;
  }

  /** Null for a null, and for a column that is newer than the file. */
  public byte @Nullable [] field(int index) {
    return index < fields.size() ? fields.get(index) : null;
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      in.close();
    }
  }

  private int read() throws IOException {
    if (position == limit) {
      position = 0;
      limit = in.readNBytes(buffer, 0, buffer.length);
    }
    return position < limit ? buffer[position++] & 0xFF : -1;
  }
}
