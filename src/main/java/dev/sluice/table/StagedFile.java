package dev.sluice.table;

import java.io.Serializable;

/**
 * A finished file that waits for a commit to give it its name.
 *
 * @param directory where it belongs, relative to the table
 * @param stagedPath a qualified path under {@link Transaction#stagingDirectory}
 * @param extension without the leading dot, such as {@code parquet} or {@code txt.gz}
 */
public record StagedFile(
    String directory, String stagedPath, String extension, long rows, long sizeBytes)
    implements Serializable {}
