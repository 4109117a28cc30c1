package dev.sluice.read;

import java.io.Serializable;
import java.util.List;

/** What one core reads in one go: whole files, runs of zip entries, and splits of large files. */
public final class ReadTask implements Serializable {
  private final int index;
  private final List<Piece> pieces;

  ReadTask(int index, List<Piece> pieces) {
    this.index = index;
    this.pieces = List.copyOf(pieces);
  }

  /** Its place in {@link ReadPlan#tasks}. */
  public int index() {
    return index;
  }

  /** The bytes on disk. */
  public long sizeBytes() {
    return pieces.stream().mapToLong(Piece::sizeBytes).sum();
  }

  List<Piece> pieces() {
    return pieces;
  }
}
