package dev.sluice.parse.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.schema.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a cell looks like. These are hints for guessing a layout; the sink decides on types. */
final class Cells {
  private static final Set<String> MISSING =
      Set.of("", "-", "na", "n/a", "nan", "none", "null", "\\n");
  private static final Pattern TYPED =
      Pattern.compile("[-+.$€£]?+\\d[-+.,:/_ \u00a0\u202fTZeE%€\\d]*+|(?i:true|false)");
  private static final Pattern NAME = Pattern.compile("[\\p{L}_#%$(][^@\\\\\\p{Cc}]{0,99}");
  private static final Pattern TIME_AND_WORDS =
      Pattern.compile("\\d:\\d\\d:\\d\\d\\S*+(?: ++\\S++){3}");
  private static final Pattern MILLISECONDS_AND_WORDS =
      Pattern.compile("\\d:\\d\\d:\\d\\d,\\d{3}[ \\]]");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

  private Cells() {}

  static boolean isMissing(String cell) {
    return cell.length() <= 4 && MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  /** A number, a time or a truth value. */
  static boolean isTyped(String cell) {
    return TYPED.matcher(cell).matches();
  }

  static boolean areMostlyTyped(List<String> cells) {
    return cells.stream()
            .filter(cell -> !isMissing(cell))
            .mapToInt(cell -> isTyped(cell) ? 1 : -1)
            .sum()
        > 0;
  }

  static boolean isName(String cell) {
    return NAME.matcher(cell).matches() && !cell.contains("://");
  }

  /** A log has words after its time. Log4j and Python write a comma before the milliseconds. */
  static boolean startLogLine(Row row) {
    return TIME_AND_WORDS.matcher(row.cell(0)).find()
        || MILLISECONDS_AND_WORDS.matcher(row.cell(0) + "," + row.cell(1)).find();
  }

  static boolean isYear(String cell) {
    return YEAR.matcher(cell).matches();
  }

  static boolean areSuccessiveYears(String first, String second) {
    return isYear(first) && second.equals(Integer.toString(Integer.parseInt(first) + 1));
  }

  /** {@code 12,50}, but not {@code 1,250}, whose comma may separate thousands. */
  static boolean hasDecimalComma(String cell) {
    if (cell.indexOf(',') < 0 || !isTyped(cell)) {
      return false;
    }
    byte[] bytes = cell.getBytes(UTF_8);
    return Numbers.provesDecimalComma(bytes, 0, bytes.length);
  }

  /** What {@code APP3} and {@code APP17} have in common. */
  static String withoutNumbers(String cell) {
    return DIGITS.matcher(cell).replaceAll("0");
  }
}
