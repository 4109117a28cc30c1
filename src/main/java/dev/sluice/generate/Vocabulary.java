package dev.sluice.generate;

import java.util.Random;

/** Made-up names and words, some with umlauts. */
record Vocabulary(
    String[] firstNames,
    String[] lastNames,
    String[] cities,
    String[] streets,
    String[] countries,
    String[] words) {

  private static final String[] SYLLABLES =
      "al bö brin ce dan em fa gör hal in jü kes lo mar nu ost pa rä sel schu ti um ven wei yl zo"
          .split(" ", -1);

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

  private static String[] invent(int count, int mostSyllables, Random random) {
    String[] names = new String[count];
    for (int i = 0; i < count; i++) {
      StringBuilder name = new StringBuilder();
      for (int left = random.nextInt(2, mostSyllables + 1); left > 0; left--) {
        name.append(SYLLABLES[random.nextInt(SYLLABLES.length)]);
      }
      name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
      names[i] = name.toString();
    }
    return names;
  }
}
