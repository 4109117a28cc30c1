package dev.sluice.write;

import dev.sluice.column.StructVector;
import dev.sluice.support.Worker;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The first stage of writing, inside the task that produces the rows. It buffers them by partition
 * within a fixed share of the heap. A buffer that is large enough for a good row group is encoded
 * at once, so most rows are never moved or stored uncompressed; the rest are spilled raw.
 */
public final class Gatherer implements Closeable {
  /** Fewer bytes than this are worth merging with those of other tasks before they are encoded. */
  private static final long LEAST_SEGMENT_DATA_BYTES = 4 << 20;

  private static final long MOST_BUFFERED_BYTES = 512 << 20;

  private static final int GROWTH = 4;

  /** Partitions do not keep their shares exactly. */
  private static final double SLACK = 1.06;

  private final WritePlan plan;
  private final IntFunction<String> directories;
  private final Staging staging;
  private final Spiller spiller;
  private final long budgetBytes;
  private final List<StructVector> buffers = new ArrayList<>();
  private long bufferedBytes;
  private long reservedBytes;
  private int[] rowsByPartition = {};
  private int[] ends = {};

  /**
   * @param directories gives the directory of a partition id
   */
  public Gatherer(WritePlan plan, IntFunction<String> directories, Worker worker) {
    this.plan = plan;
    this.directories = directories;
    this.staging = new Staging(plan, worker.hadoop());
    this.spiller = new Spiller(plan, staging);
    // Spare capacity, a growing array's copy and the encoder's buffers come on top.
    this.budgetBytes = Math.min(MOST_BUFFERED_BYTES, worker.heapBytes() / 5);
    this.reservedBytes = budgetBytes / (GROWTH * GROWTH * GROWTH);
  }

  /** Takes a batch of the plan's row schema, and each row's partition id below {@code count}. */
  public void add(StructVector batch, int[] partitionIds, int count) throws IOException {
    while (buffers.size() < count) {
      buffers.add(new StructVector(plan.rowSchema()));
    }
    bufferedBytes += batch.dataBytes();
    if (count == 1) {
      buffers.get(0).appendRange(batch, 0, batch.size());
      spillIfFull(0);
    } else {
      scatter(batch, partitionIds, count);
    }
    if (bufferedBytes > budgetBytes) {
      spillAll();
      releaseIdleCapacity();
    } else if (bufferedBytes > reservedBytes) {
      reserveAhead();
    }
  }

  /** Spills what is left, and lists all that the task has spilled. */
  public List<Piece> finish() throws IOException {
    spillAll();
    return spiller.pieces();
  }

  @Override
  public void close() throws IOException {
    try (staging) {
      spiller.close();
    }
  }

  /** A counting sort, so that each partition's rows are copied a column at a time. */
  private void scatter(StructVector batch, int[] partitionIds, int count) throws IOException {
    int rows = batch.size();
    rowsByPartition = rowsByPartition.length < rows ? new int[rows] : rowsByPartition;
    ends = ends.length <= count ? new int[2 * count] : ends;
    Arrays.fill(ends, 0, count + 1, 0);
    for (int row = 0; row < rows; row++) {
      ends[partitionIds[row] + 1]++;
    }
    for (int id = 0; id < count; id++) {
      ends[id + 1] += ends[id];
    }
    for (int row = 0; row < rows; row++) {
      rowsByPartition[ends[partitionIds[row]]++] = row;
    }
    for (int id = 0, start = 0; id < count; start = ends[id++]) {
      if (ends[id] > start) {
        buffers.get(id).appendRows(batch, rowsByPartition, start, ends[id]);
        spillIfFull(id);
      }
    }
  }

  private void spillIfFull(int id) throws IOException {
    if (bufferedBytes >= WritePlan.SEGMENT_DATA_BYTES
        && buffers.get(id).dataBytes() >= WritePlan.SEGMENT_DATA_BYTES) {
      spill(id);
    }
  }

  private void spillAll() throws IOException {
    for (int id = 0; id < buffers.size(); id++) {
      if (buffers.get(id).size() > 0) {
        spill(id);
      }
    }
  }

  private void spill(int id) throws IOException {
    StructVector rows = buffers.get(id);
    String directory = directories.apply(id);
    if (plan.staging() == null) {
      spiller.encode(directory, 0, rows, 0, rows.size());
    } else if (plan.isSorted()) {
      StructVector sorted = new StructVector(plan.rowSchema());
      sorted.appendRows(rows, new RowOrder(plan).sort(rows), 0, rows.size());
      spiller.keepRaw(directory, sorted, 0, sorted.size());
    } else {
      spillInShares(directory, rows);
    }
    bufferedBytes -= rows.dataBytes();
    rows.truncate(0);
  }

  /** Each slot gets the same number of rows, so that only raw rows are left to even out. */
  private void spillInShares(String directory, StructVector rows) throws IOException {
    int slots = Math.max(1, plan.filesPerPartition());
    int share = rows.dataBytes() / slots < LEAST_SEGMENT_DATA_BYTES ? 0 : rows.size() / slots;
    for (int slot = 0; slot < slots && share > 0; slot++) {
      spiller.encode(directory, slot, rows, slot * share, (slot + 1) * share);
    }
    if (slots * share < rows.size()) {
      spiller.keepRaw(directory, rows, slots * share, rows.size());
    }
  }

  /** Grows the buffers in a few large steps: fresh memory costs more than the copying into it. */
  private void reserveAhead() {
    reservedBytes = GROWTH * reservedBytes;
    double factor = Math.max(1, (double) reservedBytes / bufferedBytes);
    for (StructVector buffer : buffers) {
      double toFullSegment = (double) WritePlan.SEGMENT_DATA_BYTES / (1 + buffer.dataBytes());
      buffer.reserveTimes(SLACK * Math.min(factor, toFullSegment));
    }
  }

  /** Buffers keep their capacity for the next round, unless the rows have moved on to others. */
  private void releaseIdleCapacity() {
    if (buffers.stream().mapToLong(StructVector::capacityBytes).sum() > budgetBytes * 3 / 2) {
      buffers.replaceAll(buffer -> new StructVector(plan.rowSchema()));
    }
  }
}
