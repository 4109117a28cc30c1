package dev.sluice.encode;

import dev.sluice.column.ByteSink;
import dev.sluice.column.StructVector;
import java.io.Closeable;
import java.io.IOException;

/**
 * Encodes and compresses rows into a segment: a row group, a stripe or a run of blocks that can go
 * into any file of the same {@link Encoding}.
 */
public interface SegmentEncoder extends Closeable {
  /**
   * Makes a segment of the rows {@code from} to {@code to - 1}, of which there is at least one.
   *
   * @param out is empty
   * @return about how many bytes the segment will take in a file
   */
  long encode(StructVector rows, int from, int to, ByteSink out) throws IOException;

  @Override
  default void close() {}
}
