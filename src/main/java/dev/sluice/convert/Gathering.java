package dev.sluice.convert;

import dev.sluice.column.StructVector;
import dev.sluice.read.BatchReader;
import dev.sluice.read.ReadPlan;
import dev.sluice.read.ReadTask;
import dev.sluice.read.Review;
import dev.sluice.read.TaskOutcome;
import dev.sluice.spark.Engine;
import dev.sluice.support.DataException;
import dev.sluice.support.Progress;
import dev.sluice.support.UsageException;
import dev.sluice.support.Worker;
import dev.sluice.write.Piece;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads inputs, shapes their rows and gathers them into pieces.
 *
 * @param bind checks the shaped columns against the table, before any task starts
 */
record Gathering(
    Engine engine, Progress progress, Output output, Function<Projection, Routing> bind) {

  /** Beyond this, a misspelt name would take too long to report; --schema declares a late field. */
  private static final long MOST_SURVEYED_BYTES = 256 << 20;

  /** What one pass over the inputs gave. */
  record Pass(Gathered rows, Review review) {}

  private record TaskResult(List<Piece> pieces, TaskOutcome outcome) implements Serializable {}

  /** Reads again, once, if the schema had to be widened or a file's rows must be taken back. */
  Pass read(ReadPlan plan, @Nullable Path rejects) {
    Pass first;
    try {
      first = pass(plan, rejects);
    } catch (UsageException | DataException e) {
      // An expression may need a field or type that the sample lacks, or have met a damaged file.
      if (sizeBytes(plan) > MOST_SURVEYED_BYTES) {
        throw e;
      }
      return pass(plan.survey(engine.workers(progress)).repeat().orElseThrow(() -> e), rejects);
    }
    return first.review.repeat().map(wider -> pass(wider, rejects)).orElse(first);
  }

  private Pass pass(ReadPlan plan, @Nullable Path rejects) {
    progress.reading(sizeBytes(plan));
    Shaping shaping = Shaping.of(output);
    Optional<Projection> picks = shaping.withoutSql(plan.schema());
    if (picks.isEmpty()) {
      return new SqlGathering(this).read(plan, rejects);
    }
    Routing routing = bind.apply(picks.get());
    List<Pick> readable = Shaping.concat(Pick.allOf(plan.schema()), shaping.lineage(plan.schema()));
    StructType wanted = picks.get().prune(Pick.schemaOf(readable));
    List<TaskResult> results =
        engine
            .workers(progress)
            .map(
                plan.tasks(),
                (task, worker) -> {
                  try (BatchReader reader = plan.open(task, wanted, worker.hadoop(), rejects)) {
                    List<Piece> pieces = routing.gather(new Counting(reader, worker), worker);
                    return new TaskResult(pieces, reader.outcome());
                  }
                });
    return new Pass(
        Gathered.of(routing, results.stream().map(TaskResult::pieces).toList()),
        plan.review(results.stream().map(TaskResult::outcome).toList()));
  }

  private static long sizeBytes(ReadPlan plan) {
    return plan.tasks().stream().mapToLong(ReadTask::sizeBytes).sum();
  }

  /** Tells the worker how far a reader has come. */
  private static final class Counting implements Routing.Batches {
    private final BatchReader reader;
    private final Worker worker;
    private long bytes;
    private long records;

    Counting(BatchReader reader, Worker worker) {
      this.reader = reader;
      this.worker = worker;
    }

    @Override
    public @Nullable StructVector next() throws IOException {
      StructVector batch = reader.next();
      worker.countRead(reader.bytesRead() - bytes, reader.recordsRead() - records);
      bytes = reader.bytesRead();
      records = reader.recordsRead();
      return batch;
    }
  }
}
