package dev.sluice.support;

import org.jspecify.annotations.Nullable;

/** A wrong option, job file or expression, found before anything was written. */
public final class UsageException extends SluiceException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
