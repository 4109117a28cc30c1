package dev.sluice.job;

import dev.sluice.support.Failures;
import dev.sluice.support.SluiceException;
import dev.sluice.support.UsageException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The secret values of one job, known by the names of their properties and settings. */
public final class Secrets {
  static final String NAMES =
      "(?i)secret|passw|passphrase|(token|credentials?|(access|api|private)[._-]?key)$"
          + "|account\\.key|encryption\\.key";

  private static final Pattern NAME = Pattern.compile(NAMES);
  private static final String MASK = "***";

  private final Set<String> values = new HashSet<>();

  Secrets() {}

  public static boolean isSecret(String name) {
    return NAME.matcher(name).find();
  }

  void add(String value) {
    if (!value.isEmpty()) {
      values.add(value);
    }
  }

  boolean occurIn(String text) {
    return values.stream().anyMatch(text::contains);
  }

  /** The failure itself, or a masked one if a library has quoted a secret anywhere in it. */
  RuntimeException hideIn(RuntimeException failure) {
    if (!occurIn(ExceptionUtils.getStackTrace(failure))) {
      return failure;
    }
    String message = Failures.message(failure);
    // Longest first, since one secret may hold another.
    for (String value :
        values.stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      message = message.replace(value, MASK);
    }
    return Failures.find(failure, UsageException.class).isPresent()
        ? new UsageException(message)
        : new SluiceException(message);
  }
}
