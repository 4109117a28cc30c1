package dev.sluice.table;

import dev.sluice.input.InputFile;
import java.util.List;
import java.util.regex.Pattern;

/** How the names of logs change when they are rotated. */
final class Rotation {
  private static final Pattern COMPRESSION = Pattern.compile("\\.(gz|bz2|zst|xz|zip)$");
  private static final Pattern COUNTER = Pattern.compile("\\.(\\d{1,3}|old)$");
  private static final Pattern DATE = Pattern.compile("[._-]\\d{4}[\\d._T-]{2,}$");

  private Rotation() {}

  /** The name without compression and counter: {@code app.log} for {@code app.log.2.gz}. */
  static String stem(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return COUNTER.matcher(COMPRESSION.matcher(name).replaceFirst("")).replaceFirst("");
  }

  /**
   * The stem without a date: {@code app.log} for {@code app.log-20240301}. A log is given a date
   * once, so two files with different dates are never the same one.
   */
  static String undatedStem(String path) {
    return DATE.matcher(stem(path)).replaceFirst("");
  }

  /** The same for a log and all its rotations in one directory. */
  static String family(String path) {
    return TableDirectory.parentOf(path) + "/" + undatedStem(path);
  }

  /** Whether a file has the time of a recorded one, or its name but for a rotation suffix. */
  static boolean mayHaveBecome(RecordedInput old, InputFile file) {
    return old.modifiedMillis() == file.modifiedMillis()
        || List.of(stem(file.path()), undatedStem(file.path())).contains(stem(old.path()));
  }
}
