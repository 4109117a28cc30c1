package dev.sluice.stream;

import dev.sluice.input.SpoolBlock;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds by halving the records of a segment that fail a conversion, and marks them as rejects. */
final class Culprits {
  /** What a copy of the segment has in place of a record, if anything. */
  private interface Choice {
    @Nullable SpoolBlock of(int index, SpoolBlock original);
  }

  private final Path segment;
  private final Path copy;
  private final Function<Path, Optional<String>> trial;
  private final Map<Integer, String> reasons = new HashMap<>();
  private int records;

  /** The trial converts a spool file without committing it, and gives the reason if that fails. */
  Culprits(Path segment, Function<Path, Optional<String>> trial) {
    this.segment = segment;
    this.trial = trial;
    copy = segment.resolveSibling("trial.tmp");
  }

  /** Returns whether there were any. The segment is replaced in one step. */
  boolean reject() throws IOException {
    Optional<String> failure = trial.apply(segment);
    if (failure.isPresent()) {
      writeCopy((index, original) -> null); // Counts the records.
      halve(0, records, failure.get());
    }
    if (!reasons.isEmpty()) {
      writeCopy((index, original) -> refusedIfGuilty(original, reasons.get(index)));
      Segments.sync(copy);
      Files.move(copy, segment, StandardCopyOption.ATOMIC_MOVE);
    }
    return !reasons.isEmpty();
  }

  /** Looks into a range that is known to fail. A record is blamed only once it has failed alone. */
  private void halve(int from, int to, String failure) throws IOException {
    if (to - from == 1) {
      reasons.put(from, failure);
    } else if (to > from) {
      int middle = (from + to) >>> 1;
      test(from, middle);
      test(middle, to);
    }
  }

  private void test(int from, int to) throws IOException {
    writeCopy((index, original) -> index >= from && index < to ? original : null);
    Optional<String> failure = trial.apply(copy);
    if (failure.isPresent()) {
      halve(from, to, failure.get());
    }
  }

  private static SpoolBlock refusedIfGuilty(SpoolBlock block, @Nullable String reason) {
    if (reason == null) {
      return block;
    }
    String text = new String(block.payload(), StandardCharsets.UTF_8).replaceFirst("\r?\n\\z", "");
    return SpoolBlock.ofRefusal(block.arrivalMicros(), reason, text);
  }

  private void writeCopy(Choice choice) throws IOException {
    records = 0;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
      out.write(SpoolBlock.firstLine());
      Segments.Visitor write =
          original -> {
            SpoolBlock chosen = choice.of(records++, original);
            if (chosen != null) {
              Segments.write(chosen, out);
            }
          };
      Segments.read(segment, block -> eachRecord(block, write));
    }
  }

  private static void eachRecord(SpoolBlock block, Segments.Visitor visitor) throws IOException {
    if (block.type() != SpoolBlock.Type.LINES) {
      visitor.visit(block);
      return;
    }
    byte[] lines = block.payload();
    int start = 0;
    for (int i = 0; i < lines.length; i++) {
      if (lines[i] == '\n') {
        byte[] line = Arrays.copyOfRange(lines, start, i + 1);
        visitor.visit(new SpoolBlock(SpoolBlock.Type.RECORD, block.arrivalMicros(), line));
        start = i + 1;
      }
    }
  }
}
