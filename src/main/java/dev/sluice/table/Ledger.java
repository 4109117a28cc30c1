package dev.sluice.table;

import dev.sluice.input.InputFile;
import dev.sluice.option.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The inputs that a table holds. */
public final class Ledger {
  /** Oldest first. Only the last at a path can be other than displaced. */
  private final Map<String, List<RecordedInput>> byPath = new LinkedHashMap<>();

  Ledger() {}

  /**
   * Picks the files that the mode has to read. This changes nothing; a run that will commit calls
   * {@link Transaction#sift}.
   */
  public Sifted sift(List<InputFile> files, Options options, Configuration hadoop) {
    if (options.get(TableOptions.MODE) != Mode.APPEND || byPath.isEmpty()) {
      return new Sifted(files, Map.of());
    }
    return new Sifter(this, options, hadoop).sift(files);
  }

  public int size() {
    return byPath.values().stream().mapToInt(List::size).sum();
  }

  /** Whether the file was read just as it is. */
  public boolean holds(InputFile file) {
    return describing(file).isPresent();
  }

  List<RecordedInput> records() {
    return byPath.values().stream().flatMap(List::stream).toList();
  }

  List<RecordedInput> at(String path) {
    return byPath.getOrDefault(path, List.of());
  }

  /** The record with the file's path, size and time. */
  Optional<RecordedInput> describing(InputFile file) {
    return at(file.path()).stream().filter(record -> record.describes(file)).findAny();
  }

  /** What was last seen at the path, unless it has moved on. */
  Optional<RecordedInput> currentAt(String path) {
    List<RecordedInput> records = at(path);
    return records.isEmpty()
        ? Optional.empty()
        : Optional.of(records.get(records.size() - 1)).filter(last -> !last.displaced());
  }

  void record(RecordedInput input) {
    forget(input);
    List<RecordedInput> records = byPath.computeIfAbsent(input.path(), path -> new ArrayList<>(1));
    if (!records.isEmpty()) {
      records.set(records.size() - 1, records.get(records.size() - 1).asDisplaced());
    }
    records.add(input);
  }

  void forget(RecordedInput input) {
    byPath.computeIfPresent(
        input.path(),
        (path, records) -> {
          records.removeIf(old -> old.fingerprint().equals(input.fingerprint()));
          return records.isEmpty() ? null : records;
        });
  }
}
