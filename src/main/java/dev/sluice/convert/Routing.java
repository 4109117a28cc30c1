package dev.sluice.convert;

import dev.sluice.column.StructVector;
import dev.sluice.column.Vector;
import dev.sluice.partition.Directories;
import dev.sluice.partition.Router;
import dev.sluice.support.DataException;
import dev.sluice.support.SluiceException;
import dev.sluice.support.Worker;
import dev.sluice.write.Gatherer;
import dev.sluice.write.Piece;
import dev.sluice.write.WritePlan;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work of a task that has rows, wherever they come from: send each to its partition.
 *
 * @param rowColumns those of the plan's row schema
 */
record Routing(
    List<Pick> rowColumns, List<Pick> partitionValues, Directories directories, WritePlan plan)
    implements Serializable {

  /** A task's rows. A batch is valid until the next is asked for; null is the end. */
  interface Batches {
    @Nullable StructVector next() throws IOException;
  }

  List<Piece> gather(Batches batches, Worker worker) throws IOException {
    Router router = directories.router();
    int[] ids = {};
    try (Gatherer gatherer = new Gatherer(plan, router::directory, worker)) {
      for (StructVector batch = batches.next(); batch != null; batch = batches.next()) {
        ids = ids.length < batch.size() ? new int[batch.size()] : ids;
        route(router, batch, ids);
        StructVector rows =
            new StructVector(plan.rowSchema(), pick(rowColumns, batch), batch.size());
        gatherer.add(rows, ids, router.count());
      }
      return gatherer.finish();
    }
  }

  private void route(Router router, StructVector batch, int[] ids) {
    try {
      router.route(pick(partitionValues, batch), batch.size(), ids);
    } catch (SluiceException e) {
      throw new DataException(String.valueOf(e.getMessage()), e);
    }
  }

  private static List<Vector> pick(List<Pick> picks, StructVector batch) {
    return picks.stream().map(pick -> pick.from(batch)).toList();
  }
}
