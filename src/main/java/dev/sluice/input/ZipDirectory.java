package dev.sluice.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a zip file's central directory, or a range of it. Libraries load all of it, which every
 * task would do again for its share of a large archive.
 */
final class ZipDirectory {
  private static final int END_SIGNATURE = 0x06054B50;
  private static final int END_BYTES = 22;
  private static final int LONGEST_COMMENT = 0xFFFF;
  private static final int ZIP64_LOCATOR_SIGNATURE = 0x07064B50;
  private static final int ZIP64_LOCATOR_BYTES = 20;
  private static final int ZIP64_END_BYTES = 56;
  private static final int BUFFER_BYTES = 64 << 10;

  private final InputStream records;
  private final long end;
  private long position;

  ZipDirectory(RandomAccess zip, long from, long to) {
    int bufferBytes = (int) Math.max(1, Math.min(BUFFER_BYTES, to - from));
    records = new BufferedInputStream(zip.range(from, to), bufferBytes);
    position = from;
    end = to;
  }

  static ZipDirectory of(RandomAccess zip) throws IOException {
    int tailBytes = (int) Math.min(zip.sizeBytes(), END_BYTES + LONGEST_COMMENT);
    long tailOffset = zip.sizeBytes() - tailBytes;
    ByteBuffer tail = zip.fields(tailOffset, tailBytes);
    for (int at = tailBytes - END_BYTES; at >= 0; at--) {
      if (tail.getInt(at) == END_SIGNATURE) {
        return before(zip, tailOffset + at);
      }
    }
    throw Decoder.cutOff("zip");
  }

  static DamagedInputException broken() {
    return Decoder.corrupt("zip", "the directory of entries is broken");
  }

  /** The offset in the file of the next record. */
  long position() {
    return position;
  }

  @Nullable ZipRecord next() throws IOException {
    if (position >= end) {
      return null;
    }
    ZipRecord next = ZipRecord.read(records);
    position += next.recordBytes();
    return next;
  }

  private static ZipDirectory before(RandomAccess zip, long endOffset) throws IOException {
    ByteBuffer end = zip.fields(endOffset, END_BYTES);
    if (endOffset >= ZIP64_LOCATOR_BYTES) {
      ByteBuffer locator = zip.fields(endOffset - ZIP64_LOCATOR_BYTES, ZIP64_LOCATOR_BYTES);
      if (locator.getInt(0) == ZIP64_LOCATOR_SIGNATURE) {
        ByteBuffer end64 = zip.fields(locator.getLong(8), ZIP64_END_BYTES);
        return checked(
            zip, end64.getInt(16), end64.getLong(48), end64.getLong(40), locator.getLong(8));
      }
    }
    long from = Integer.toUnsignedLong(end.getInt(16));
    return checked(zip, end.getChar(4), from, Integer.toUnsignedLong(end.getInt(12)), endOffset);
  }

  /** A directory must reach its end record: of two zips laid end to end, one would be lost. */
  private static ZipDirectory checked(RandomAccess zip, int disk, long from, long length, long to)
      throws DamagedInputException {
    if (disk != 0) {
      throw new DamagedInputException("it is one part of a split zip. Join the parts first");
    } else if (from < 0 || length < 0 || from + length != to) {
      throw broken();
    }
    return new ZipDirectory(zip, from, to);
  }
}
