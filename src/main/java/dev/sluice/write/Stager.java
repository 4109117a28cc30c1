package dev.sluice.write;

import dev.sluice.column.ByteSink;
import dev.sluice.column.StructVector;
import dev.sluice.encode.FormatWriter;
import dev.sluice.encode.SegmentJoiner;
import dev.sluice.support.Runs;
import dev.sluice.support.Worker;
import dev.sluice.support.Workers;
import dev.sluice.table.StagedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.commons.io.output.CountingOutputStream;

/** Turns the pieces that the gathering tasks spilled into staged data files. */
public final class Stager {
  /** Enough that a slow task does not hold up the stage, few enough to be cheap to start. */
  private static final int TASKS_PER_CORE = 4;

  private Stager() {}

  public static List<StagedFile> stage(List<Piece> pieces, WritePlan plan, Workers workers) {
    FilePlanner planner = new FilePlanner(plan);
    List<Merge> merges = new ArrayList<>();
    byDirectory(pieces, false).forEach(raw -> merges.addAll(planner.merges(raw)));

    List<Piece> all = new ArrayList<>(pieces);
    workers
        .map(tasks(merges, Merge::sizeBytes, workers), (task, worker) -> merge(task, plan, worker))
        .forEach(all::addAll);

    List<List<Piece>> files = new ArrayList<>();
    byDirectory(all, true).forEach(segments -> files.addAll(planner.files(segments)));
    List<StagedFile> staged = new ArrayList<>();
    workers
        .map(tasks(files, Stager::sizeBytes, workers), (task, worker) -> join(task, plan, worker))
        .forEach(staged::addAll);

    long rowsIn = pieces.stream().mapToLong(Piece::rows).sum();
    long rowsOut = staged.stream().mapToLong(StagedFile::rows).sum();
    if (rowsIn != rowsOut) {
      throw new IllegalStateException(rowsIn + " rows were gathered, but " + rowsOut + " staged");
    }
    return staged;
  }

  private static List<Piece> merge(List<Merge> merges, WritePlan plan, Worker worker)
      throws IOException {
    try (Staging staging = new Staging(plan, worker.hadoop());
        Spiller spiller = new Spiller(plan, staging)) {
      StructVector buffer = new StructVector(plan.rowSchema());
      for (Merge merge : merges) {
        merge.run(plan, staging, spiller, buffer);
      }
      return spiller.pieces();
    }
  }

  private static List<StagedFile> join(List<List<Piece>> files, WritePlan plan, Worker worker)
      throws IOException {
    FormatWriter format = plan.formatWriter();
    String extension = plan.encoding().extension(plan.fileSchema());
    ByteSink segment = new ByteSink();
    List<StagedFile> staged = new ArrayList<>();
    try (Staging staging = new Staging(plan, worker.hadoop())) {
      for (List<Piece> pieces : files) {
        String name = Staging.newName();
        CountingOutputStream out = new CountingOutputStream(staging.create(name));
        try (out) {
          SegmentJoiner joiner = format.joiner(out);
          for (Piece piece : pieces) {
            Piece.Extent extent = piece.extent();
            staging.read(extent.spill(), extent.offset(), extent.length(), segment);
            joiner.append(segment);
          }
          joiner.finish();
        }
        long rows = pieces.stream().mapToLong(Piece::rows).sum();
        String path = staging.pathOf(name).toString();
        staged.add(
            new StagedFile(pieces.get(0).directory(), path, extension, rows, out.getByteCount()));
        worker.countWritten(out.getByteCount(), rows);
      }
    }
    return staged;
  }

  private static Collection<List<Piece>> byDirectory(List<Piece> pieces, boolean encoded) {
    Map<String, List<Piece>> groups = new TreeMap<>();
    for (Piece piece : pieces) {
      if (piece.encoded() == encoded) {
        groups.computeIfAbsent(piece.directory(), directory -> new ArrayList<>()).add(piece);
      }
    }
    return groups.values();
  }

  private static <T> List<List<T>> tasks(List<T> items, ToLongFunction<T> size, Workers workers) {
    long total = items.stream().mapToLong(size).sum();
    return Runs.upTo(total / TASKS_PER_CORE / workers.parallelism(), items, size);
  }

  private static long sizeBytes(List<Piece> file) {
    return file.stream().mapToLong(Piece::sizeBytes).sum();
  }
}
