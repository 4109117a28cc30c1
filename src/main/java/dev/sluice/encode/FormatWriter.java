package dev.sluice.encode;

import java.io.IOException;
import java.io.OutputStream;

/** What a file format does for one schema and compression. */
public interface FormatWriter {
  SegmentEncoder encoder();

  SegmentJoiner joiner(OutputStream file) throws IOException;
}
