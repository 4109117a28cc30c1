package dev.sluice.parse.xml;

import dev.sluice.support.Text;

/** The syntax of character and entity references. Each index given is that of the ampersand. */
final class Reference {
  /** What {@link #character} gives for an entity that a DTD must declare. */
  static final int DECLARED = -1;

  private Reference() {}

  /** The index after the semicolon. */
  static int end(byte[] bytes, int at) throws Malformed {
    int end = at + 1;
    if (bytes[end] == '#') {
      do {
        end++;
      } while (Character.isLetterOrDigit(bytes[end]));
    } else {
      end = Name.end(bytes, end);
    }
    if (end == at + 1 || bytes[end] != ';') {
      throw new Malformed(end, "an '&' starts no reference; write it as &amp;");
    }
    return end + 1;
  }

  /** The code point that a reference stands for, or {@link #DECLARED}. */
  static int character(byte[] bytes, int at, int end) throws Malformed {
    return switch (bytes[at + 1]) {
      case '#' -> numeric(bytes, at, end);
      case 'l' -> Scan.startsWith(bytes, at, "&lt;") ? '<' : DECLARED;
      case 'g' -> Scan.startsWith(bytes, at, "&gt;") ? '>' : DECLARED;
      case 'q' -> Scan.startsWith(bytes, at, "&quot;") ? '"' : DECLARED;
      default ->
          Scan.startsWith(bytes, at, "&amp;")
              ? '&'
              : Scan.startsWith(bytes, at, "&apos;") ? '\'' : DECLARED;
    };
  }

  static String name(byte[] bytes, int at, int end) {
    return Markup.text(bytes, at + 1, end - 1);
  }

  /** Control characters but zero may be referred to, as in XML 1.1. */
  private static int numeric(byte[] bytes, int at, int end) throws Malformed {
    int radix = bytes[at + 2] == 'x' ? 16 : 10;
    int value = 0;
    for (int i = radix == 16 ? at + 3 : at + 2; i < end - 1; i++) {
      int digit = Character.digit(bytes[i], radix);
      value =
          digit < 0 || value > Character.MAX_CODE_POINT ? Integer.MAX_VALUE : value * radix + digit;
    }
    boolean surrogate = value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
    if (value == 0 || value > Character.MAX_CODE_POINT || surrogate || (value | 1) == 0xffff) {
      throw new Malformed(at, Text.quote(Markup.text(bytes, at, end)) + " is no XML character");
    }
    return value;
  }
}
