package dev.sluice.cli;

import dev.sluice.convert.ConvertOptions;
import dev.sluice.option.Option;
import dev.sluice.spark.hive.HiveTable;
import dev.sluice.spark.table.TableSql;
import dev.sluice.support.Failures;
import dev.sluice.support.Json;
import dev.sluice.support.SluiceException;
import dev.sluice.table.CommitResult;
import dev.sluice.table.DataFile;
import dev.sluice.table.PartitionSize;
import dev.sluice.table.Snapshot;
import dev.sluice.table.Table;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

final class DropCommand implements Command {
  private static final Option<String> WHERE =
      Option.text("where", "EXPR", "Which partitions to remove: SQL on the partition columns.");

  @Override
  public String name() {
    return "drop";
  }

  @Override
  public String summary() {
    return "Remove partitions from a table. Their inputs stay recorded.";
  }

  @Override
  public String parameters() {
    return "DIR";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(WHERE, ConvertOptions.DRY_RUN, HiveTable.TABLE, CommonOptions.JSON);
  }

  @Override
  public List<String> examples() {
    return List.of("drop out/events --where \"day < '2024-01-01'\"");
  }

  @Override
  public int run(Invocation invocation) {
    String condition = invocation.options().get(WHERE);
    Function<Snapshot, List<DataFile>> choice =
        snapshot ->
            snapshot.filesIn(
                new TableSql(invocation.engine().session(), snapshot).directoriesWhere(condition));
    Table table = invocation.table();
    if (invocation.options().get(ConvertOptions.DRY_RUN)) {
      print("Would drop", choice.apply(table.current()), invocation);
      return 0;
    }
    CommitResult result = table.drop(choice);
    print("Dropped", result.removed(), invocation);
    Optional<String> problem = result.problem().or(() -> register(table, invocation));
    problem.ifPresent(invocation.err()::println);
    return problem.isPresent() ? 4 : 0;
  }

  /** Says what went wrong, if anything did. */
  private static Optional<String> register(Table table, Invocation invocation) {
    try {
      HiveTable.of(invocation.options(), invocation.engine().hadoop())
          .ifPresent(hive -> hive.register(table.root()));
      return Optional.empty();
    } catch (SluiceException e) {
      return Optional.of(Failures.message(e));
    }
  }

  private static void print(String verb, List<DataFile> files, Invocation invocation) {
    List<PartitionSize> partitions = PartitionSize.of(files);
    PrintStream out = invocation.out();
    if (invocation.options().get(CommonOptions.JSON)) {
      out.println(
          new Json().put("dropped", partitions.stream().map(PartitionSize::toJson).toList()));
      return;
    }
    if (!partitions.isEmpty()) {
      PartitionChart.print(partitions, out);
    }
    out.println(verb + " " + PartitionChart.totals(partitions) + ".");
  }
}
