package dev.sluice.write;

import dev.sluice.column.ByteSink;
import dev.sluice.column.StructVector;
import dev.sluice.write.RawRows.Slice;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.PriorityQueue;

/** The second stage: raw rows of one partition, from any number of tasks, become segments. */
record Merge(String directory, int slot, List<Slice> slices) implements Serializable {
  /** How often a sorted merge looks at the size of its buffer. */
  private static final int ROWS_PER_CHECK = 16;

  long sizeBytes() {
    return slices.stream().mapToLong(Slice::sizeBytes).sum();
  }

  /**
   * @param rows an empty buffer, which is left empty
   */
  void run(WritePlan plan, Staging staging, Spiller spiller, StructVector rows) throws IOException {
    ByteSink scratch = new ByteSink();
    if (plan.isSorted()) {
      PriorityQueue<RawRows> heads = open(plan, staging, scratch);
      for (RawRows head = heads.poll(); head != null; head = heads.poll()) {
        rows.appendRange(head.frame(), head.row(), head.row() + 1);
        if (head.nextRow()) {
          heads.add(head);
        }
        if (rows.size() % ROWS_PER_CHECK == 0) {
          encodeFrom(WritePlan.SEGMENT_DATA_BYTES, rows, spiller);
        }
      }
    } else {
      for (Slice slice : slices) {
        RawRows source = new RawRows(slice, plan.rowSchema(), staging, scratch);
        while (source.nextFrame()) {
          rows.appendRange(source.frame(), source.row(), source.end());
          encodeFrom(WritePlan.SEGMENT_DATA_BYTES, rows, spiller);
        }
      }
    }
    encodeFrom(1, rows, spiller);
  }

  private PriorityQueue<RawRows> open(WritePlan plan, Staging staging, ByteSink scratch)
      throws IOException {
    RowOrder order = new RowOrder(plan);
    PriorityQueue<RawRows> heads =
        new PriorityQueue<>((a, b) -> order.compare(a.frame(), a.row(), b.frame(), b.row()));
    for (Slice slice : slices) {
      RawRows source = new RawRows(slice, plan.rowSchema(), staging, scratch);
      if (source.nextFrame()) {
        heads.add(source);
      }
    }
    return heads;
  }

  private void encodeFrom(long leastBytes, StructVector rows, Spiller spiller) throws IOException {
    if (rows.dataBytes() >= leastBytes) {
      spiller.encode(directory, slot, rows, 0, rows.size());
      rows.truncate(0);
    }
  }
}
