package dev.sluice.input;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Bad content, which costs the run one file. Any other {@link IOException} is a failing file
 * system, and must fail the task. The message is the reason alone, without the file's name.
 */
public class DamagedInputException extends IOException {
  public DamagedInputException(String reason) {
    super(reason);
  }

  public DamagedInputException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
