package dev.sluice.parse.xml;

import dev.sluice.schema.Field;
import dev.sluice.support.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Checks one element and gives its values to their fields as it goes. It trusts that the element is
 * all in view: where it is not, the zero after the limit makes it fail, and the caller starts
 * again.
 */
final class ElementScanner {
  private final TextScanner texts;
  private final TextDecoder decoder;
  private final int maxDepth;
  private byte[] bytes = {};
  private int limit;
  private boolean trusting;
  private long tags;

  // What the attributes of the last start tag did.
  private boolean opened;
  private boolean nil;

  ElementScanner(TextScanner texts, TextDecoder decoder, int maxDepth) {
    this.texts = texts;
    this.decoder = decoder;
    this.maxDepth = maxDepth;
  }

  /**
   * Turns to some bytes, which zeros follow.
   *
   * @param trusting whether the record is known to have an end tag, whatever it holds
   */
  void reset(byte[] bytes, int limit, boolean trusting) {
    this.bytes = bytes;
    this.limit = limit;
    this.trusting = trusting;
    texts.startRecord();
  }

  /** Scans the element whose name starts at an index, and gives the index after it. */
  int element(Node node, int nameStart, int depth) throws IOException {
    byte[] in = bytes;
    int at = nameStart + node.name.length();
    if (in[at] != '>' || node.isRecord()) {
      return withAttributes(node, at, depth);
    }
    int end = Scan.plainEnd(in, at + 1);
    if (in[end] == '<' && in[end + 1] == '/') {
      int after = endTag(node, end + 2);
      if (node.field != null) {
        node.field.value(in, at + 1, end);
      }
      return after;
    }
    return content(node, at + 1, false, depth);
  }

  /** Scans the attributes after a name, and gives the index after the tag. */
  int startTag(Node node, int nameEnd) throws IOException {
    byte[] in = bytes;
    long tag = ++tags;
    nil = false;
    opened = node.isRecord() && open(node.field);
    Node.Successors expected = node.firstAttribute;
    for (int at = nameEnd; ; ) {
      int next = Scan.skipSpace(in, at);
      if (in[next] == '>') {
        return next + 1;
      } else if (in[next] == '/' && in[next + 1] == '>') {
        return next + 2;
      } else if (next == at) {
        throw illFormedTag(node, in[next] == '/' ? next + 1 : next);
      }
      Node attribute = node.attribute(expected, in, next);
      if (attribute.lastTag == tag) {
        throw new Malformed(next, "the attribute " + quoted(attribute) + " is given twice");
      }
      attribute.lastTag = tag;
      expected = attribute.next;
      at = attributeValue(node, attribute, next + attribute.name.length());
    }
  }

  private int attributeValue(Node node, Node attribute, int nameEnd) throws IOException {
    byte[] in = bytes;
    int equals = Scan.skipSpace(in, nameEnd);
    int opening = in[equals] == '=' ? Scan.skipSpace(in, equals + 1) : equals;
    byte quote = in[opening];
    if (opening == equals || (quote != '"' && quote != '\'')) {
      throw illFormedTag(node, opening);
    }
    int from = opening + 1;
    int plainEnd = Scan.plainEnd(in, from, quote);
    int end = in[plainEnd] == quote ? plainEnd : texts.valueEnd(in, plainEnd, quote);
    Field field = attribute.field;
    if (field == null) {
      nil |= attribute.isNil && (in[from] == 't' || in[from] == '1');
      return end + 1;
    }
    opened = opened || open(node.field);
    if (end == plainEnd) {
      field.value(in, from, end);
    } else {
      int length = decoder.attribute(in, from, end);
      field.value(decoder.bytes(), 0, length);
    }
    return end + 1;
  }

  private int withAttributes(Node node, int nameEnd, int depth) throws IOException {
    int from = startTag(node, nameEnd);
    Field field = node.field;
    boolean empty = bytes[from - 2] == '/';
    if (!empty && !(nil && bytes[from] == '<' && bytes[from + 1] == '/')) {
      return content(node, from, opened, depth);
    } else if (field != null && opened) {
      field.close();
    } else if (field != null && nil) {
      field.nothing();
    } else if (field != null) {
      field.value(bytes, from, from);
    }
    return empty ? from : endTag(node, from + 2);
  }

  private int content(Node node, int from, boolean wasOpened, int depth) throws IOException {
    byte[] in = bytes;
    boolean isOpen = wasOpened;
    boolean hasText = false;
    Node parent = null;
    Node.Successors expected = node.firstChild;
    int at = from;
    while (true) {
      at = Scan.skipSpace(in, at);
      if (in[at] != '<') {
        at = texts.textEnd(in, at);
        hasText |= !texts.wasBlank();
      }
      byte kind = in[at + 1];
      if (kind == '/') {
        break;
      } else if (kind == '!' || kind == '?') {
        int end = Markup.sectionEnd(in, at, limit);
        hasText |= Markup.hasText(in, at, end);
        at = end;
        continue;
      } else if (parent == null) {
        parent = parentOfChildren(node, hasText, at, depth);
        expected = parent.firstChild;
        isOpen = isOpen || open(node.field);
      }
      Node child = parent.child(expected, in, at + 1);
      if (child.suspect) {
        clear(child);
      }
      at = element(child, at + 1, depth + 1);
      expected = child.next;
    }
    int end = endTag(node, at + 2);
    Field field = node.field;
    if (field != null) {
      boolean onlyChildren = parent != null && parent.field != null && !hasText;
      if (!onlyChildren && (at > from || !isOpen)) {
        deliverText(field, from, at, isOpen);
      }
      if (hasText && parent != null && !node.isRecord()) {
        field.markMixed();
      }
      if (isOpen) {
        field.close();
      }
    }
    return end;
  }

  /**
   * In mixed content the children are only checked, and their text becomes part of the parent's.
   */
  private Node parentOfChildren(Node node, boolean afterText, int at, int depth) throws Malformed {
    if (depth >= maxDepth) {
      throw new Malformed(at, XmlOptions.tooDeep(maxDepth));
    }
    Field field = node.field;
    if (field == null || node.isRecord()) {
      return node;
    } else if (afterText) {
      field.markMixed();
    }
    return field.isMixed() ? node.unread() : node;
  }

  private void deliverText(Field field, int from, int to, boolean isOpen) throws IOException {
    byte[] text = bytes;
    int start = from;
    int end = to;
    if (Scan.plainEnd(text, from) != to) {
      // An entity with markup has yet to be checked, and the record will be scanned again.
      end = texts.hasMarkupEntities() ? 0 : decoder.content(text, from, to);
      text = decoder.bytes();
      start = 0;
    }
    if (isOpen) {
      field.text(text, start, end);
    } else {
      field.value(text, start, end);
    }
  }

  private int endTag(Node node, int nameStart) throws Malformed {
    if (node.name.isAt(bytes, nameStart)) {
      int at = Scan.skipSpace(bytes, nameStart + node.name.length());
      if (bytes[at] == '>') {
        return at + 1;
      }
      throw illFormedTag(node, at);
    }
    int end = Name.end(bytes, nameStart);
    String found = Text.quote(Markup.text(bytes, nameStart, end));
    throw new Malformed(end, "the element " + quoted(node) + " has the end tag of " + found);
  }

  private void clear(Node suspect) throws Malformed {
    if (!trusting) {
      throw new Malformed.Suspected();
    }
    suspect.suspect = false;
  }

  private static boolean open(@Nullable Field field) {
    if (field != null) {
      field.open();
    }
    return true;
  }

  private static Malformed illFormedTag(Node node, int at) {
    return new Malformed(at, "a tag of the element " + quoted(node) + " is ill-formed");
  }

  private static String quoted(Node node) {
    return Text.quote(node.name.toString());
  }
}
