package dev.sluice.parse.xml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How much data lies under each path of some documents, and which elements repeat. */
final class Outline {
  private final Map<String, Outline> children = new LinkedHashMap<>();
  private long bytes;
  private boolean repeats;

  /** Adds an element's children. Its own attributes do not count. */
  void add(Sketch.Element element) {
    bytes += element.textBytes();
    Set<String> seen = new HashSet<>();
    for (Sketch.Element child : element.children()) {
      Outline outline = children.computeIfAbsent(child.localName(), name -> new Outline());
      long before = outline.bytes;
      outline.repeats |= !seen.add(child.localName());
      outline.bytes += child.tagBytes();
      outline.add(child);
      bytes += outline.bytes - before;
    }
  }

  /** The repeating children of the shallowest element where they hold most of the data. */
  Optional<RecordPaths> records(String rootName) {
    List<String> container = new ArrayList<>(List.of(rootName));
    Outline outline = this;
    while (true) {
      List<String> repeating = new ArrayList<>();
      long repeatedBytes = 0;
      Map.Entry<String, Outline> bulk = null;
      for (Map.Entry<String, Outline> child : outline.children.entrySet()) {
        if (child.getValue().repeats) {
          repeating.add(child.getKey());
          repeatedBytes += child.getValue().bytes;
        } else if (2 * child.getValue().bytes > bytes) {
          bulk = child;
        }
      }
      if (2 * repeatedBytes > bytes) {
        return Optional.of(RecordPaths.of(container, repeating));
      } else if (bulk == null) {
        return Optional.empty();
      }
      container.add(bulk.getKey());
      outline = bulk.getValue();
    }
  }
}
