package dev.sluice.table;

import dev.sluice.input.InputFile;
import java.util.List;
import java.util.Map;

/** The inputs that a run has to read, and the recorded ones that it found to have moved. */
public final class Sifted {
  private final List<InputFile> toRead;

  private final Map<RecordedInput, RecordedInput> moves;

  Sifted(List<InputFile> toRead, Map<RecordedInput, RecordedInput> moves) {
    this.toRead = toRead;

    this.moves = moves;
  }

  /** In the order given. A log that has grown has its {@code skipBytes} set. */
  public List<InputFile> toRead() {
    return toRead;
  }

  boolean hasMoves() {
    return !moves.isEmpty();
  }

  void recordMoves(LogEntry entry) {
    entry.forgotten.addAll(moves.keySet());
    entry.recorded.addAll(moves.values());
  }
}
