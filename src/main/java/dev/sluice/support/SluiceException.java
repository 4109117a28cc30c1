package dev.sluice.support;

import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is written for the user: the action, the value, the place, the remedy.
 */
public class SluiceException extends RuntimeException {
  public SluiceException(String message) {
    super(message);
  }

  public SluiceException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
