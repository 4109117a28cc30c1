package dev.sluice.spark.hive;

import dev.sluice.partition.Directories;
import dev.sluice.support.Storage;
import dev.sluice.table.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** Keeps the partitions of a Hive table in step with the directories of ours. */
record Partitions(IMetaStoreClient metastore, Table table) {
  /** Few enough that a call ends within the client's time limit. */
  private static final int BATCH_SIZE = 200;

  void update(List<String> registeredNames, Snapshot snapshot) throws TException {
    Set<String> stale = new HashSet<>(registeredNames);
    List<Partition> missing = new ArrayList<>();
    for (String directory : snapshot.partitions().keySet()) {
      List<String> values =
          Directories.valuesOf(directory, snapshot.spec().layout()).stream()
              .map(value -> Objects.toString(value, ConfVars.DEFAULTPARTITIONNAME.defaultStrVal))
              .toList();
      if (!stale.remove(Warehouse.makePartName(table.getPartitionKeys(), values))) {
        missing.add(partition(values, Storage.child(snapshot.root(), directory).toString()));
      }
    }
    for (int from = 0; from < missing.size(); from += BATCH_SIZE) {
      List<Partition> batch = missing.subList(from, Math.min(from + BATCH_SIZE, missing.size()));
      metastore.add_partitions(batch, /* ifNotExists= */ true, /* needResults= */ false);
    }
    for (String name : stale) {
      dropIfOwn(name);
    }
  }

  private Partition partition(List<String> values, String location) {
    Partition partition = new Partition();
    partition.setDbName(table.getDbName());
    partition.setTableName(table.getTableName());
    partition.setValues(values);
    partition.setSd(table.getSd().deepCopy());
    partition.getSd().setLocation(location);
    return partition;
  }

  /** A partition that someone has added from elsewhere stays. */
  private void dropIfOwn(String name) throws TException {
    Partition partition = metastore.getPartition(table.getDbName(), table.getTableName(), name);
    if (partition.getSd().getLocation().startsWith(table.getSd().getLocation() + "/")) {
      metastore.dropPartition(
          table.getDbName(), table.getTableName(), name, /* deleteData= */ false);
    }
  }
}
