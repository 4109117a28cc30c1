package dev.sluice.table;

import dev.sluice.input.InputFile;
import java.util.List;
import java.util.Map;

/** A run's inputs, sorted into those to read and those that the table holds. */
public final class Sifted {
  private final List<InputFile> toRead;
  private final int skipped;
  private final Map<RecordedInput, RecordedInput> moves;

  Sifted(List<InputFile> toRead, int skipped, Map<RecordedInput, RecordedInput> moves) {
    this.toRead = toRead;
    this.skipped = skipped;
    this.moves = moves;
  }

  /** In the order given. A log that has grown has its {@code skipBytes} set. */
  public List<InputFile> toRead() {
    return toRead;
  }

  public int skipped() {
    return skipped;
  }

  boolean hasMoves() {
    return !moves.isEmpty();
  }

  void recordMoves(LogEntry entry) {
    entry.forgotten.addAll(moves.keySet());
    entry.recorded.addAll(moves.values());
  }
}
