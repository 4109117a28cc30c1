package dev.sluice.parse;

import static dev.sluice.column.Words.HIGH_BITS;

import dev.sluice.column.Words;

/** Speed tricks: the two passes that every input byte goes through, a word at a time. */
final class BulkScan {
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final long RETURNS = Words.repeat('\r');

  /** So many bytes can be tallied in the lanes of one word before their sum overflows a byte. */
  private static final int TALLY_BYTES = 31 * Long.BYTES;

  private BulkScan() {}

  /** Counts every CR, and every LF that does not follow one. */
  static int lineBreaks(byte[] bytes, int from, int to, boolean afterReturn) {
    int count = 0;
    long carry = afterReturn ? 0x80 : 0;
    int at = from;
    while (to - at >= Long.BYTES) {
      long tally = 0;
      for (int last = Math.min(to, at + TALLY_BYTES) - Long.BYTES; at <= last; at += Long.BYTES) {
        long word = Words.getLong(bytes, at);
        long returns = markZeros(word ^ RETURNS);
        tally += (returns | (markZeros(word ^ LINE_FEEDS) & ~(returns << 8 | carry))) >>> 7;
        carry = returns >>> 56;
      }
      count += (int) ((tally * Words.repeat(1)) >>> 56);
    }
    for (; at < to; at++) {
      count += bytes[at] == '\r' || (bytes[at] == '\n' && carry == 0) ? 1 : 0;
      carry = bytes[at] == '\r' ? 1 : 0;
    }
    return count;
  }

  /**
   * The end of the longest run of whole UTF-8 characters. 16 ASCII bytes must follow {@code to}.
   */
  static int utf8End(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to) {
      long first = Words.getLong(bytes, at) & HIGH_BITS;
      long second = Words.getLong(bytes, at + Long.BYTES) & HIGH_BITS;
      if ((first | second) == 0) {
        at += 2 * Long.BYTES;
        continue;
      }
      at += first != 0 ? Words.firstMarked(first) : Long.BYTES + Words.firstMarked(second);
      do {
        int length = characterLength(bytes, at);
        if (length == 0) {
          return at;
        }
        at += length;
      } while (bytes[at] < 0);
    }
    return to;
  }

  /** The length of a character outside ASCII, or 0 if it is cut, overlong or not in Unicode. */
  static int characterLength(byte[] bytes, int at) {
    int lead = bytes[at] & 0xff;
    int second = bytes[at + 1] & 0xff;
    if (lead < 0xc2 || lead > 0xf4 || !continues(second)) {
      return 0;
    } else if (lead < 0xe0) {
      return 2;
    } else if (!continues(bytes[at + 2])) {
      return 0;
    } else if (lead < 0xf0) {
      return (lead == 0xe0 && second < 0xa0) || (lead == 0xed && second >= 0xa0) ? 0 : 3;
    }
    boolean inRange = !(lead == 0xf0 && second < 0x90) && !(lead == 0xf4 && second >= 0x90);
    return inRange && continues(bytes[at + 3]) ? 4 : 0;
  }

  private static boolean continues(int value) {
    return (value & 0xc0) == 0x80;
  }

  private static long markZeros(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word) & HIGH_BITS;
  }
}
