package dev.sluice.table;

import dev.sluice.support.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one directory holds. */
public record PartitionSize(String directory, long rows, int files, long sizeBytes) {
  /** In the order of the directories' names. */
  public static List<PartitionSize> of(List<DataFile> files) {
    Map<String, PartitionSize> sizes = new TreeMap<>();
    for (DataFile file : files) {
      String directory = file.directory();
      sizes.merge(
          directory,
          new PartitionSize(directory, file.rows(), 1, file.sizeBytes()),
          PartitionSize::plus);
    }
    return List.copyOf(sizes.values());
  }

  public PartitionSize plus(PartitionSize other) {
    return new PartitionSize(
        directory, rows + other.rows, files + other.files, sizeBytes + other.sizeBytes);
  }

  public Json toJson() {
    return new Json()
        .put("directory", directory)
        .put("rows", rows)
        .put("files", files)
        .put("bytes", sizeBytes);
  }
}
