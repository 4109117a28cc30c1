package dev.sluice.support;

import org.jspecify.annotations.Nullable;

/** A failure that a value in the data caused, so that the run would succeed without its record. */
public final class DataException extends SluiceException {
  public DataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
