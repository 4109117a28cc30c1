package dev.sluice.table;

import dev.sluice.input.Fingerprint;
import dev.sluice.input.InputFile;

/**
 * Content that the table holds, and the file in which it was last seen.
 *
 * @param sizeBytes {@link #GREW} if that file holds more than was read
 * @param fingerprint in its text form, since most records are never compared
 * @param displaced whether other content has been recorded at the path since
 */
record RecordedInput(
    String path, long sizeBytes, long modifiedMillis, String fingerprint, boolean displaced) {
  static final long GREW = -1;

  static RecordedInput of(InputFile file, Fingerprint content) {
    return new RecordedInput(
        file.path(), file.sizeBytes(), file.modifiedMillis(), content.toString(), false);
  }

  RecordedInput movedTo(InputFile file, boolean grew) {
    long size = grew ? GREW : file.sizeBytes();
    return new RecordedInput(file.path(), size, file.modifiedMillis(), fingerprint, false);
  }

  RecordedInput asDisplaced() {
    return new RecordedInput(path, sizeBytes, modifiedMillis, fingerprint, true);
  }

  Fingerprint content() {
    return Fingerprint.parse(fingerprint);
  }

  boolean describes(InputFile file) {
    return sizeBytes == file.sizeBytes() && modifiedMillis == file.modifiedMillis();
  }
}
