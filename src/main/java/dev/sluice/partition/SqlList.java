package dev.sluice.partition;

import java.util.ArrayList;
import java.util.List;

/** Cuts SQL such as {@code a, f(b, c) AS d} at the commas that separate its expressions. */
public final class SqlList {
  private SqlList() {}

  /** The expressions, evenly spaced. Throws {@link IllegalArgumentException} if one is empty. */
  public static List<String> split(String sql) {
    List<Token> tokens = Token.split(sql);
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || (depth == 0 && tokens.get(i).is(","))) {
        if (i == start) {
          throw new IllegalArgumentException("an expression is missing");
        }
        items.add(Token.join(tokens.subList(start, i)));
        start = i + 1;
      } else {
        depth += tokens.get(i).nesting();
      }
    }
    return items;
  }
}
