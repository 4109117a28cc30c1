package dev.sluice.parse.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.column.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** An element's or attribute's name as it is written, ready to be compared a word at a time. */
final class Name {
  private static final boolean[] CONTINUES = new boolean[256];
  private static final int PREFIX_BYTES = 2 * Long.BYTES;

  static {
    for (int value = 0; value < CONTINUES.length; value++) {
      CONTINUES[value] =
          value >= 0x80 || Character.isLetterOrDigit(value) || "_:-.".indexOf(value) >= 0;
    }
  }

  static final Name NONE = new Name(new byte[PREFIX_BYTES], 0, 0);

  private final byte[] spelling;
  private final String text;
  private final int length;
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;

  Name(byte[] bytes, int from, int to) {
    spelling = Arrays.copyOfRange(bytes, from, to);
    text = new String(spelling, UTF_8);
    length = to - from;
    firstMask = mask(length);
    secondMask = mask(length - Long.BYTES);
    first = Words.getLong(bytes, from) & firstMask;
    second = Words.getLong(bytes, from + Long.BYTES) & secondMask;
  }

  static boolean starts(byte initial) {
    return CONTINUES[initial & 0xff] && (initial < '-' || initial > '9');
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
    byte next = bytes[end];
    if (end == from || !(next == '>' || next == '/' || next == '=' || Scan.isSpace(next))) {
      throw new Malformed(end, "a tag is ill-formed, or a '<' in text is not written as &lt;");
    }
    return end;
  }

  /** A name without its namespace prefix. */
  static String local(String name) {
    int colon = name.indexOf(':');
    return colon > 0 && colon < name.length() - 1 ? name.substring(colon + 1) : name;
  }

  /** Whether this name, and not a longer one, starts at an index. */
  boolean isAt(byte[] bytes, int at) {
    long difference =
        ((Words.getLong(bytes, at) & firstMask) ^ first)
            | ((Words.getLong(bytes, at + Long.BYTES) & secondMask) ^ second);
    return difference == 0
        && (length <= PREFIX_BYTES || isWholeAt(bytes, at))
        && !CONTINUES[bytes[at + length] & 0xff];
  }

  int length() {
    return length;
  }

  ByteBuffer asKey() {
    return ByteBuffer.wrap(spelling);
  }

  @Override
  public String toString() {
    return text;
  }

  private boolean isWholeAt(byte[] bytes, int at) {
    return length < bytes.length - at && Arrays.equals(bytes, at, at + length, spelling, 0, length);
  }

  private static long mask(int length) {
    return length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(0, length))) - 1;
  }
}
