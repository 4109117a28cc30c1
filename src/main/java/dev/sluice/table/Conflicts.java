package dev.sluice.table;

import dev.sluice.support.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether a change that was planned on one state is still right on a later one. */
final class Conflicts {
  private final TableDirectory table;
  private final TableState base;
  private final Change change;

  Conflicts(TableDirectory table, TableState base, Change change) {
    this.table = table;
    this.base = base;
    this.change = change;
  }

  /** Checks the change against other runs' commits, which led to {@code latest}. */
  void check(List<LogEntry> others, TableState latest) {
    Operation operation = change.operation();
    if (!change.removed().stream().allMatch(latest::holds)) {
      throw conflict("removed some of the same files");
    }
    if (operation == Operation.WIDEN && latest.files().size() != change.removed().size()) {
      throw conflict("added files with the old types");
    }
    // A mode that replaces reads all its inputs, whatever the table holds.
    boolean replaces =
        operation == Operation.OVERWRITE || operation == Operation.REPLACE_PARTITIONS;
    if (!replaces && !change.inputs().isEmpty() && !others.isEmpty()) {
      checkInputs(others);
    }
  }

  /** The table's spec once the change is applied to {@code latest}. */
  TableSpec specAfter(TableState latest) {
    TableSpec ours = change.spec();
    if (change.operation() == Operation.OVERWRITE || latest.spec().isEmpty()) {
      return ours;
    }
    TableSpec theirs = latest.spec().get();
    boolean undisturbed = base.spec().equals(latest.spec());
    if (change.operation() == Operation.COMPACT || change.operation() == Operation.DROP) {
      return theirs;
    } else if (undisturbed) {
      return change.operation() == Operation.WIDEN ? ours : theirs.grownBy(ours);
    } else if (change.operation() != Operation.WIDEN && remembersAlike(ours, theirs)) {
      try {
        return theirs.grownBy(ours);
      } catch (SluiceException e) {
        // Planned on the new spec, the run either fits or fails with the same message.
      }
    }
    throw conflict("changed the table's schema");
  }

  private void checkInputs(List<LogEntry> others) {
    List<RecordedInput> ours = new ArrayList<>();
    change.inputs().forEach((file, content) -> ours.add(RecordedInput.of(file, content)));
    List<RecordedInput> theirs = new ArrayList<>();
    for (LogEntry other : others) {
      if (other.header.operation() == Operation.OVERWRITE) {
        throw conflict("overwritten the table");
      }
      theirs.addAll(other.recorded);
      theirs.addAll(other.forgotten);
    }
    if (mayComeFrom(ours, theirs) || mayComeFrom(theirs, ours)) {
      throw conflict("taken some of the same inputs");
    }
  }

  /** Whether one of the later inputs may be one of the earlier, as it was or after a rotation. */
  private static boolean mayComeFrom(List<RecordedInput> later, List<RecordedInput> earlier) {
    Set<String> known =
        earlier.stream()
            .flatMap(input -> marks(input, List.of(Rotation.stem(input.path()))))
            .collect(Collectors.toSet());
    return later.stream()
        .flatMap(input -> marks(input, Rotation.origins(input.path())))
        .anyMatch(known::contains);
  }

  private static Stream<String> marks(RecordedInput input, List<String> names) {
    String directory = TableDirectory.parentOf(input.path());
    return Stream.concat(
        names.stream().map(name -> directory + "/" + name),
        Stream.of(input.modifiedMillis() + " " + input.fingerprint()));
  }

  /** What two readers learned separately cannot be merged here. */
  private static boolean remembersAlike(TableSpec ours, TableSpec theirs) {
    return ours.readMemory() == null
        || theirs.readMemory() == null
        || ours.readMemory().equals(theirs.readMemory());
  }

  private ConflictException conflict(String what) {
    return new ConflictException(table.toString(), what);
  }
}
