package dev.sluice.convert;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * Where in a batch the shaped rows are.
 *
 * @param keys one for each of {@link Output#keySql}
 */
record Projection(List<Pick> columns, List<Pick> keys) {
  /** The part of a schema that is picked, so that nothing else need be decoded. */
  StructType prune(StructType schema) {
    Set<List<String>> paths =
        Stream.concat(columns.stream(), keys.stream()).map(Pick::path).collect(Collectors.toSet());
    return prune(Pick.allOf(schema), paths);
  }

  private static StructType prune(List<Pick> fields, Set<List<String>> paths) {
    List<Pick> kept = new ArrayList<>();
    for (Pick field : fields) {
      StructType inner = prune(field.fields(), paths);
      if (paths.contains(field.path())) {
        kept.add(field);
      } else if (inner.length() > 0) {
        kept.add(new Pick(field.name(), field.path(), inner));
      }
    }
    return Pick.schemaOf(kept);
  }
}
