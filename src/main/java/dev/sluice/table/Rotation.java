package dev.sluice.table;

import dev.sluice.input.InputFile;
import java.util.List;
import java.util.regex.Pattern;

/** How the names of logs change when they are rotated. */
final class Rotation {
  private static final Pattern COMPRESSION = Pattern.compile("\\.(gz|bz2|zst|xz|zip)$");
  private static final Pattern COUNTER = Pattern.compile("\\.(\\d{1,3}|old)$");
  private static final Pattern STAMP =
      Pattern.compile("[._-]\\d{4}[\\d._T-]{2,}$|[._-]\\d[\\d._T-]*(?=\\.[a-zA-Z]+$)");
  private static final Pattern BACKUP = Pattern.compile("(?i)(\\.(bak|backup|orig|save)|~)$");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private Rotation() {}

  /** The name without compression and counter: {@code app.log} for {@code app.log.2.gz}. */
  static String stem(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return COUNTER.matcher(COMPRESSION.matcher(name).replaceFirst("")).replaceFirst("");
  }

  /**
   * The stem before it was stamped: {@code app.log} for {@code app.log-20240301} and {@code
   * app-2024-03-01-1.log}. A log is stamped once, so two different stamps are never the same log.
   */
  static String origin(String path) {
    return STAMP.matcher(stem(path)).replaceFirst("");
  }

  /** Whether a file has the time of a recorded one, or its name but for a rotation suffix. */
  static boolean mayHaveBecome(RecordedInput old, InputFile file) {
    return old.modifiedMillis() == file.modifiedMillis()
        || (List.of(stem(file.path()), origin(file.path())).contains(stem(old.path()))
            && !areInSeries(
                TableDirectory.parentOf(old.path()), TableDirectory.parentOf(file.path())));
  }

  /** Editors and people keep such a copy when they correct a file. */
  static boolean isBackup(String path) {
    return BACKUP.matcher(path).find();
  }

  /** One directory for each day or host: their files have the same names, and are not the same. */
  private static boolean areInSeries(String directory, String other) {
    return !directory.equals(other)
        && DIGITS.matcher(directory).replaceAll("0").equals(DIGITS.matcher(other).replaceAll("0"));
  }
}
