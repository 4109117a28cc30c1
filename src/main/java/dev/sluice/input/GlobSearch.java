package dev.sluice.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.Path;

/** Expands a glob name by name. Hadoop's own search fails on any name with a colon. */
final class GlobSearch {
  private final Configuration hadoop;

  GlobSearch(Configuration hadoop) {
    this.hadoop = hadoop;
  }

  /** Finds what matches a qualified path. */
  List<Node> find(Path pattern) throws IOException {
    String top = new Path(pattern, "/").toString();
    Node root = new Node(top, top, true, 0, 0);
    List<Node> found = new ArrayList<>();
    for (String alternative : GlobExpander.expand(pattern.toUri().getPath())) {
      List<Node> level = List.of(root);
      for (String name : alternative.split("/", -1)) {
        level = name.isEmpty() ? level : descend(level, name);
      }
      found.addAll(level);
    }
    return found;
  }

  private List<Node> descend(List<Node> parents, String name) throws IOException {
    List<Node> matches = new ArrayList<>();
    for (Node parent : parents) {
      if (parent.isDirectory() && name.equals("**")) {
        addDirectories(parent, matches, new HashSet<>());
      } else if (parent.isDirectory()) {
        addMatches(parent, name, matches);
      }
    }
    return matches;
  }

  /** A name that exists as it is written, such as {@code export [1]}, is no pattern. */
  private void addMatches(Node parent, String name, List<Node> matches) throws IOException {
    Optional<Node> literal = Node.at(parent.pathOf(name), hadoop);
    if (literal.isPresent()) {
      matches.add(literal.get());
    } else if (Glob.hasWildcard(name)) {
      Glob glob = Glob.ofName(name);
      for (Node child : parent.children(hadoop)) {
        if (glob.matches(child.name()) && (isData(child) || Picker.isLitter(name))) {
          matches.add(child);
        }
      }
    }
  }

  private void addDirectories(Node directory, List<Node> found, Set<String> seen)
      throws IOException {
    if (seen.add(directory.identity())) {
      found.add(directory);
      for (Node child : directory.children(hadoop)) {
        if (child.isDirectory() && isData(child)) {
          addDirectories(child, found, seen);
        }
      }
    }
  }

  /** Files that are litter do match, so that the listing can count them. */
  private static boolean isData(Node node) {
    return !node.isDirectory() || !Picker.isLitter(node.name());
  }
}
