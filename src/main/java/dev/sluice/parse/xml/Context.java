package dev.sluice.parse.xml;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a parser knows of the input before its cursor, and so all that a bookmark must hold. */
final class Context implements Serializable {
  private static final int MAX_RECORD_NAMES = 256;

  /** The open elements around the cursor, with their prefixes. */
  final List<String> enclosing = new ArrayList<>();

  private final Set<String> recordNames = new HashSet<>();

  /** The document type declaration in force, or an empty string. */
  String doctype = "";

  /** The document up to its first record, closed and {@link Scan#padded}; empty if without data. */
  byte[] parent = {};

  /** Whether a document has begun with a declaration, and its root element is yet to come. */
  boolean awaitsRoot;

  /** How many elements enclosed the last record. */
  int recordDepth = -1;

  /** How far the last search for an end tag without a start tag came. */
  long noOrphanBefore;

  Context(Set<String> recordNames) {
    this.recordNames.addAll(recordNames);
  }

  Context copy() {
    Context copy = new Context(Set.of());
    copy.set(this);
    return copy;
  }

  void set(Context other) {
    enclosing.addAll(other.enclosing);
    recordNames.addAll(other.recordNames);
    doctype = other.doctype;
    parent = other.parent;
    awaitsRoot = other.awaitsRoot;
    recordDepth = other.recordDepth;
    noOrphanBefore = other.noOrphanBefore;
  }

  int depth() {
    return enclosing.size();
  }

  boolean isIn(String name) {
    return enclosing.contains(name);
  }

  /** Ends the open elements from one level down. */
  void leave(int level) {
    enclosing.subList(level, enclosing.size()).clear();
    if (level == 0) {
      parent = new byte[0];
      awaitsRoot = false;
    }
  }

  boolean isRecordName(String localName) {
    return recordNames.contains(localName);
  }

  void learnRecordName(String localName) {
    if (recordNames.size() < MAX_RECORD_NAMES) {
      recordNames.add(localName);
    }
  }
}
