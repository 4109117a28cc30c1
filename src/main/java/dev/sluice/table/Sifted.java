package dev.sluice.table;

import dev.sluice.input.InputFile;
import dev.sluice.support.Storage;
import dev.sluice.support.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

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

  /** Says that inputs were taken for rotations, which is a guess, and gives an example. */
  public Optional<String> note() {
    List<Map.Entry<RecordedInput, RecordedInput>> rotated =
        moves.entrySet().stream()
            .filter(move -> !move.getKey().path().equals(move.getValue().path()))
            .toList();
    return rotated.stream()
        .findFirst()
        .map(
            move ->
                Text.format(
                    "Took %s for rotated, and read no line again: %s was %s.",
                    Text.count(rotated.size(), "input"),
                    Storage.display(new Path(move.getValue().path())),
                    Storage.display(new Path(move.getKey().path()))));
  }

  boolean hasMoves() {
    return !moves.isEmpty();
  }

  void recordMoves(LogEntry entry) {
    entry.forgotten.addAll(moves.keySet());
    entry.recorded.addAll(moves.values());
  }
}
