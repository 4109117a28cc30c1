package dev.sluice.write;

import dev.sluice.partition.SqlList;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One item of an {@code ORDER BY}. As in Spark, null is least unless it says otherwise. */
public record SortKey(String sql, boolean descending, boolean nullsFirst) implements Serializable {
  private static final Pattern KEY =
      Pattern.compile("(?is)(.*?)(?: (asc|desc))?(?: nulls (first|last))?");

  static List<SortKey> parseList(String text) {
    return SqlList.split(text).stream().map(SortKey::parse).toList();
  }

  private static SortKey parse(String text) {
    Matcher key = KEY.matcher(text);
    if (!key.matches()) {
      throw new IllegalArgumentException("write it as EXPR [DESC] [NULLS FIRST|LAST]");
    }
    boolean descending = "desc".equalsIgnoreCase(key.group(2));
    boolean nullsFirst =
        key.group(3) == null ? !descending : key.group(3).equalsIgnoreCase("first");
    return new SortKey(key.group(1), descending, nullsFirst);
  }
}
