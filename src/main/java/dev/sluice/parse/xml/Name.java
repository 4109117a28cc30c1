package dev.sluice.parse.xml;

/** The syntax of names. Any character outside ASCII may be part of one. */
final class Name {
  private static final boolean[] CONTINUES = new boolean[256];

  static {
    for (int value = 0; value < CONTINUES.length; value++) {
      CONTINUES[value] =
          value >= 0x80 || Character.isLetterOrDigit(value) || "_:-.".indexOf(value) >= 0;
    }
  }

  private Name() {}

  static boolean starts(byte initial) {
    return CONTINUES[initial & 0xff] && (initial < '-' || initial > '9');
  }

  /** Whether this name, and not a longer one, stands in a tag at an index. */
  static boolean isAt(Literal name, byte[] bytes, int at) {
    return name.isAt(bytes, at) && mayFollow(bytes[at + name.length]);
  }

  /** The end of the name at an index, or that index if no name starts there. */
  static int end(byte[] bytes, int from) {
    if (!starts(bytes[from])) {
      return from;
    }
    int at = from;
    while (CONTINUES[bytes[at] & 0xff]) {
      at++;
    }
    return at;
  }

  /** The end of a name in a tag. One that the limit has cut in two must not become a field. */
  static int checkedEnd(byte[] bytes, int from) throws Malformed {
    int end = end(bytes, from);
    if (end == from || !mayFollow(bytes[end])) {
      throw new Malformed(end, "a tag is ill-formed, or a '<' in text is not written as &lt;");
    }
    return end;
  }

  /** A name without its namespace prefix. */
  static String local(String name) {
    int colon = name.indexOf(':');
    return colon > 0 && colon < name.length() - 1 ? name.substring(colon + 1) : name;
  }

  private static boolean mayFollow(byte next) {
    return next == '>' || next == '/' || next == '=' || Scan.isSpace(next);
  }
}
