package dev.sluice.table;

import dev.sluice.option.Option;
import dev.sluice.option.Options;
import dev.sluice.partition.PartitionOptions;
import dev.sluice.support.Storage;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The result of checking a tree of data files.
 *
 * @param rows unknown for a tree that has no commit log
 * @param problems each starts with a path relative to the tree
 */
public record Verification(int partitions, int files, OptionalLong rows, List<String> problems) {
  public static final List<Option<?>> OPTIONS =
      List.of(PartitionOptions.PARTITION, PartitionOptions.LAYOUT);

  /**
   * Checks a table's files and row counts against its log, and its directories against its
   * partitioning. For a tree that another tool wrote, the {@link #OPTIONS} give the partitioning.
   */
  public static Verification of(Path tree, Options options, Configuration hadoop) {
    Table table = Table.at(tree, hadoop);
    try {
      return new Verifier(table, options).verify();
    } catch (IOException e) {
      throw Storage.failure("verify " + table.directory(), e);
    }
  }

  public boolean isSound() {
    return problems.isEmpty();
  }
}
