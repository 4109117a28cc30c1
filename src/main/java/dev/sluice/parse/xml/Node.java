package dev.sluice.parse.xml;

import dev.sluice.schema.Field;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Speed tricks: an element or attribute at one place in a record, with the field that it fills.
 * Records are much alike, so each node remembers what followed it, and the next name is nearly
 * always known by comparing two words.
 */
final class Node {
  /** Where every name is new, as when names are ids, keeping them would only fill the memory. */
  private static final int MAX_KEPT = 50_000;

  /** The last two nodes that came at some point. */
  static final class Successors {
    private @Nullable Node likely;
    private @Nullable Node other;
  }

  /** What the nodes of one input share. */
  static final class Tree {
    private final Predicate<String> isRecordName;
    private int kept;

    Tree(Predicate<String> isRecordName) {
      this.isRecordName = isRecordName;
    }

    /** A node whose children are records that fill a field, or that are only checked. */
    Node top(@Nullable Field record) {
      return new Node(this, Name.NONE, record, Role.TOP);
    }
  }

  private enum Role {
    TOP,
    RECORD,
    ELEMENT,
    ATTRIBUTE
  }

  final Name name;
  final String localName;

  /** Null if the node is only checked. */
  final @Nullable Field field;

  final boolean isNil;
  final Successors firstChild = new Successors();
  final Successors firstAttribute = new Successors();
  final Successors next = new Successors();

  /** An element that is named like a record and has not yet proved to belong here. */
  boolean suspect;

  /** The start tag in which this attribute was last seen. */
  long lastTag;

  private final Tree tree;
  private final Role role;
  private final Map<ByteBuffer, Node> children = new HashMap<>();
  private final Map<ByteBuffer, Node> attributes = new HashMap<>();
  private @Nullable Node unread;

  private Node(Tree tree, Name name, @Nullable Field field, Role role) {
    this.tree = tree;
    this.name = name;
    this.localName = Name.local(name.toString());
    this.field = field != null && field.isRead() ? field : null;
    this.role = role;
    this.isNil = role == Role.ATTRIBUTE && isNil(name.toString());
    this.suspect = role == Role.ELEMENT && tree.isRecordName.test(localName);
  }

  boolean isRecord() {
    return role == Role.RECORD;
  }

  /** The child whose name starts at an index. */
  Node child(Successors expected, byte[] bytes, int at) throws Malformed {
    Node likely = expected.likely;
    return likely != null && likely.name.isAt(bytes, at)
        ? likely
        : find(role == Role.TOP ? Role.RECORD : Role.ELEMENT, expected, bytes, at);
  }

  Node attribute(Successors expected, byte[] bytes, int at) throws Malformed {
    Node likely = expected.likely;
    return likely != null && likely.name.isAt(bytes, at)
        ? likely
        : find(Role.ATTRIBUTE, expected, bytes, at);
  }

  /** The same element, with children that fill no field. */
  Node unread() {
    if (unread == null) {
      unread = field == null ? this : new Node(tree, name, null, role);
    }
    return unread;
  }

  private Node find(Role wanted, Successors expected, byte[] bytes, int at) throws Malformed {
    Node found = expected.other;
    if (found == null || !found.name.isAt(bytes, at)) {
      int end = Name.checkedEnd(bytes, at);
      Map<ByteBuffer, Node> known = wanted == Role.ATTRIBUTE ? attributes : children;
      found = known.get(ByteBuffer.wrap(bytes, at, end - at));
      if (found == null) {
        Name spelt = new Name(bytes, at, end);
        found = new Node(tree, spelt, fieldOf(wanted, spelt.toString()), wanted);
        if (tree.kept == MAX_KEPT) {
          return found;
        }
        tree.kept++;
        known.put(spelt.asKey(), found);
      }
    }
    expected.other = expected.likely;
    expected.likely = found;
    return found;
  }

  private @Nullable Field fieldOf(Role member, String written) {
    if (field == null || member == Role.RECORD) {
      return field;
    } else if (member == Role.ELEMENT) {
      return field.child(Name.local(written));
    }
    return isNamespace(written) || isNil(written) ? null : field.attribute(Name.local(written));
  }

  private static boolean isNamespace(String attribute) {
    return attribute.equals("xmlns") || attribute.startsWith("xmlns:");
  }

  /** XML Schema's {@code xsi:nil}, whose prefix varies. */
  private static boolean isNil(String attribute) {
    return attribute.endsWith(":nil") && !isNamespace(attribute);
  }
}
