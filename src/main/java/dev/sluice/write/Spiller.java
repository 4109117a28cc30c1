package dev.sluice.write;

import dev.sluice.column.ByteSink;
import dev.sluice.column.StructVector;
import dev.sluice.encode.SegmentEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes rows to a task's spill file, as segments or raw, and keeps the list of pieces. */
final class Spiller implements Closeable {
  private final WritePlan plan;
  private final Staging staging;
  private final SegmentEncoder encoder;
  private final ByteSink bytes = new ByteSink();
  private final List<Piece> pieces = new ArrayList<>();

  /** Bytes in the file per byte in memory, as last seen. */
  private double ratio = 0.25;

  Spiller(WritePlan plan, Staging staging) {
    this.plan = plan;
    this.staging = staging;
    this.encoder = plan.formatWriter().encoder();
  }

  /** Makes as few segments as the limit on their size allows. */
  void encode(String directory, int slot, StructVector rows, int from, int to) throws IOException {
    double dataBytesPerRow = (double) rows.dataBytes() / rows.size();
    int start = from;
    while (start < to) {
      double fitting = 0.9 * plan.segmentLimitBytes() / (ratio * dataBytesPerRow);
      double segments = Math.ceil((to - start) / Math.max(1, fitting));
      int count = (int) Math.ceil((to - start) / segments);
      bytes.setSize(0);
      long fileBytes = encoder.encode(rows.first(plan.fileSchema()), start, start + count, bytes);
      ratio = fileBytes / (count * dataBytesPerRow);
      if (fileBytes <= plan.segmentLimitBytes() || count == 1) {
        pieces.add(new Piece(directory, slot, true, count, fileBytes, staging.spill(bytes)));
        start += count;
      }
    }
  }

  void keepRaw(String directory, StructVector rows, int from, int to) throws IOException {
    bytes.setSize(0);
    RawRows.write(rows, from, to, plan.isSorted(), bytes);
    pieces.add(new Piece(directory, 0, false, to - from, bytes.size(), staging.spill(bytes)));
  }

  List<Piece> pieces() {
    return pieces;
  }

  @Override
  public void close() throws IOException {
    encoder.close();
  }
}
