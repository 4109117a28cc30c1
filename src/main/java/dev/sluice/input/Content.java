package dev.sluice.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/**
 * A file or entry with every layer of compression taken off.
 *
 * @param gzipMillis the time in a gzip header, or 0
 */
record Content(Kind kind, InputStream stream, boolean wasCompressed, long gzipMillis)
    implements Closeable {

  static Content of(InputStream stored, int maxLayers) throws IOException {
    InputStream in = stored;
    long gzipMillis = 0;
    try {
      for (int layers = 0; layers <= maxLayers; layers++) {
        byte[] head = in.readNBytes(Kind.HEAD_BYTES);
        PushbackInputStream whole = new PushbackInputStream(in, Kind.HEAD_BYTES);
        whole.unread(head);
        Kind kind = Kind.of(head);
        if (!kind.isCompression()) {
          return new Content(kind, whole, layers > 0, gzipMillis);
        }
        gzipMillis = kind == Kind.GZIP ? GzipStream.modifiedMillis(head) : gzipMillis;
        in = Decoder.of(kind, whole);
      }
      throw tooDeep(maxLayers);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  static DamagedInputException tooDeep(int limit) {
    return new DamagedInputException(
        "its containers are nested more than " + limit + " deep. Raise --max-nesting to read it");
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
