package dev.sluice.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** One entry of {@code workloads.yaml}, which explains the keys. */
record Workload(String group, String name, Map<?, ?> keys) {
  static List<Workload> named(List<String> names) throws IOException {
    List<Workload> all = all();
    for (String name : names) {
      if (all.stream().noneMatch(workload -> workload.answersTo(name))) {
        throw new IllegalArgumentException("Cannot find the workload " + name + ". See --help.");
      }
    }
    return all.stream().filter(workload -> names.stream().anyMatch(workload::answersTo)).toList();
  }

  /** A line for each group. */
  static String[] catalogue() throws IOException {
    Map<String, String> groups = new LinkedHashMap<>();
    for (Workload workload : all()) {
      groups.put(
          workload.group,
          groups.getOrDefault(workload.group, workload.group + ":") + " " + workload.name);
    }
    return groups.values().toArray(String[]::new);
  }

  private static List<Workload> all() throws IOException {
    LoadSettings withMergeKeys =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(1000)
            .build();
    List<Workload> all = new ArrayList<>();
    try (InputStream in = Workload.class.getResourceAsStream("workloads.yaml")) {
      Map<?, ?> groups = (Map<?, ?>) new Load(withMergeKeys).loadFromInputStream(in);
      groups.remove("shared");
      for (Map.Entry<?, ?> group : groups.entrySet()) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) group.getValue()).entrySet()) {
          Map<?, ?> keys = (Map<?, ?>) entry.getValue();
          all.add(new Workload(group.getKey().toString(), entry.getKey().toString(), keys));
        }
      }
    }
    return all;
  }

  boolean has(String key) {
    return keys.get(key) != null;
  }

  String text(String key, String fallback) {
    return has(key) ? keys.get(key).toString() : fallback;
  }

  List<String> list(String key) {
    return has(key) ? ((List<?>) keys.get(key)).stream().map(Object::toString).toList() : List.of();
  }

  /** A mapping, as {@code key=value} arguments. */
  List<String> settings(String key) {
    return ((Map<?, ?>) keys.get(key)).entrySet().stream().map(Object::toString).toList();
  }

  List<Integer> sizes() {
    return list("records").stream().map(size -> Integer.valueOf(size.replace("_", ""))).toList();
  }

  String format() {
    return text("format", "parquet");
  }

  private boolean answersTo(String chosen) {
    return chosen.equals(name) || chosen.equals(group) || chosen.equals("all");
  }
}
