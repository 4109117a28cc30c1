package dev.sluice.cli;

import dev.sluice.option.Options;
import dev.sluice.parse.xml.XmlOptions;
import dev.sluice.schema.SchemaOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a command must take along from this machine to run on a cluster.
 *
 * @param sparkSettings those that it would start its engine with
 * @param files paths as the user wrote them; those that are local files are shipped
 * @param words more of the command line, to stand in for the environment
 */
record Cargo(Map<String, String> sparkSettings, List<String> files, List<String> words) {
  static Cargo of(Options options) {
    return new Cargo(Map.of(), filesNamedBy(options), List.of());
  }

  static List<String> filesNamedBy(Options options) {
    return Stream.of(SchemaOptions.SCHEMA, XmlOptions.DTD)
        .flatMap(option -> options.find(option).stream())
        .toList();
  }
}
