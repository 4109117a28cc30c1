package dev.sluice.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.option.Options;

/** Finds the types that would hold a value unchanged. */
public final class Inference {
  private final Cursor word = new Cursor();
  private final Numbers numbers;
  private final Times times;
  private Moment moment = new Moment();
  private boolean truth;

  Inference(Spellings spellings) {
    numbers = spellings.numbers;
    times = spellings.times;
  }

  /** Whether a value is no boolean, date, time or number, not even with a decimal comma. */
  public static boolean isText(String value) {
    byte[] bytes = value.strip().getBytes(UTF_8);
    Inference inference = new Inference(new Spellings(Options.NONE));
    return inference.fits(bytes, 0, bytes.length, Fits.ALL) == Fits.TEXT
        && !Numbers.provesDecimalComma(bytes, 0, bytes.length);
  }

  /** Those of the candidates that the value fits. It has no outer spaces. */
  int fits(byte[] bytes, int from, int to, int candidates) {
    int fits = Fits.TEXT;
    if ((candidates & Fits.BOOLEAN) != 0) {
      word.reset(bytes, from, to);
      truth = word.take("true");
      fits |= (truth || word.take("false")) && word.atEnd() ? Fits.BOOLEAN : 0;
    }
    if ((candidates & Fits.NUMBERS) != 0 && numbers.scan(bytes, from, to)) {
      fits |= numbers.fits();
    }
    if ((candidates & Fits.TIMES) != 0) {
      moment = times.scan(bytes, from, to);
      fits |= moment.fits();
    }
    return Fits.both(fits, candidates);
  }

  /** The last value, as a {@code LongVector} holds it under a reading that it fits. */
  long bits(int reading) {
    return switch (reading & ~Fits.ORDERS) {
      case Fits.BOOLEAN -> truth ? 1 : 0;
      case Fits.LONG -> numbers.asLong();
      case Fits.DOUBLE -> Double.doubleToRawLongBits(numbers.fittingDouble());
      case Fits.DATE -> moment.local(reading) / Times.DAY;
      default -> times.instant(reading);
    };
  }
}
