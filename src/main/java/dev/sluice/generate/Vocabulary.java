package dev.sluice.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Made-up names and words, some with umlauts. */
record Vocabulary(
    List<String> firstNames,
    List<String> lastNames,
    List<String> cities,
    List<String> streets,
    List<String> countries,
    List<String> words) {

  private static final List<String> SYLLABLES =
      List.of(
          "al bö brin ce dan em fa gör hal in jü kes lo mar nu ost pa rä sel schu ti um ven wei yl zo"
              .split(" ", -1));

  static Vocabulary of(long seed) {
    Random random = new Random(seed);
    return new Vocabulary(
        invent(2_000, 3, random),
        invent(5_000, 4, random),
        invent(3_000, 4, random),
        invent(4_000, 3, random),
        invent(200, 3, random),
        invent(1_000, 3, random));
  }

  private static List<String> invent(int count, int mostSyllables, Random random) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      StringBuilder name = new StringBuilder();
      for (int left = random.nextInt(2, mostSyllables + 1); left > 0; left--) {
        name.append(SYLLABLES.get(random.nextInt(SYLLABLES.size())));
      }
      name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
      names.add(name.toString());
    }
    return names;
  }
}
