package dev.sluice.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The records of a spool file as lines, and when each arrived. */
final class SpoolStream extends BulkStream {
  private final InputStream in;
  private final List<Refusal> refusals = new ArrayList<>();
  private byte[] payload = new byte[0];
  private int position;
  private long contentBytes;
  private long lines;
  private long[] offsets = new long[64];
  private long[] arrivals = new long[64];
  private int blocks;
  private int lastAsked;

  SpoolStream(InputStream stored) throws IOException {
    in = new BufferedInputStream(stored);
    SpoolBlock.readFirstLine(in);
  }

  @Override
  int fill(byte[] buffer, int offset, int length) throws IOException {
    int filled = 0;
    while (filled < length && (position < payload.length || advance())) {
      int count = Math.min(length - filled, payload.length - position);
      System.arraycopy(payload, position, buffer, offset + filled, count);
      position += count;
      filled += count;
    }
    return filled == 0 ? -1 : filled;
  }

  /** Offsets mostly ascend, so the search starts where the last one ended. */
  synchronized long arrivalMicros(long offset) {
    while (lastAsked + 1 < blocks && offsets[lastAsked + 1] <= offset) {
      lastAsked++;
    }
    while (lastAsked > 0 && offsets[lastAsked] > offset) {
      lastAsked--;
    }
    return arrivals[lastAsked];
  }

  synchronized List<Refusal> refusals() {
    return List.copyOf(refusals);
  }

  private boolean advance() throws IOException {
    SpoolBlock block = SpoolBlock.read(in);
    if (block != null) {
      accept(block);
    }
    return block != null;
  }

  private synchronized void accept(SpoolBlock block) {
    if (block.type() == SpoolBlock.Type.REFUSAL) {
      String both = new String(block.payload(), StandardCharsets.UTF_8);
      int end = both.indexOf('\n');
      refusals.add(new Refusal(lines + 1, both.substring(0, end), both.substring(end + 1)));
      return;
    }
    if (blocks == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * blocks);
      arrivals = Arrays.copyOf(arrivals, 2 * blocks);
    }
    offsets[blocks] = contentBytes;
    arrivals[blocks++] = block.arrivalMicros();
    payload = block.payload();
    position = 0;
    contentBytes += payload.length;
    lines += countLines(payload);
  }

  private static int countLines(byte[] bytes) {
    int count = 0;
    for (byte b : bytes) {
      count += b == '\n' ? 1 : 0;
    }
    return count;
  }
}
