package dev.sluice.convert;

import dev.sluice.write.Piece;
import java.util.List;
import java.util.stream.Collectors;

/** All rows of a run, spilled and sorted into partitions. */
record Gathered(Routing routing, List<Piece> pieces) {
  /** Each task has kept to the limit on partitions; together they must too. */
  static Gathered of(Routing routing, List<List<Piece>> byTask) {
    List<Piece> pieces = byTask.stream().flatMap(List::stream).toList();
    routing
        .directories()
        .checkCount(pieces.stream().map(Piece::directory).collect(Collectors.toSet()));
    return new Gathered(routing, pieces);
  }

  long rows() {
    return pieces.stream().mapToLong(Piece::rows).sum();
  }
}
