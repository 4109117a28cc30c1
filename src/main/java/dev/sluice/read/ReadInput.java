package dev.sluice.read;

import dev.sluice.input.Fingerprint;
import dev.sluice.input.InputFile;
import java.io.Serializable;

/**
 * A file that was read to its end.
 *
 * @param records those that gave rows and those rejected
 */
public record ReadInput(InputFile file, Fingerprint fingerprint, long records, long rejected)
    implements Serializable {}
