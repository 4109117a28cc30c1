package dev.sluice.table;

import dev.sluice.input.Fingerprint;
import dev.sluice.input.InputFile;
import dev.sluice.option.Options;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run asks to commit.
 *
 * @param spec of the added files; unless it replaces the table's, the commit merges the two
 * @param removed for compact, drop and widen; the modes work out for themselves what they replace
 * @param inputs the files that were read, each with the fingerprint of all its content
 * @param rejectFiles qualified paths under {@link Transaction#stagingDirectory}
 * @param options those of {@link TableOptions} are used; none is stored
 */
public record Change(
    Operation operation,
    TableSpec spec,
    List<StagedFile> added,
    List<DataFile> removed,
    Map<InputFile, Fingerprint> inputs,
    List<String> rejectFiles,
    long recordsRead,
    long recordsRejected,
    @Nullable StreamBatch batch,
    Options options) {

  /** A change that reads no input: it swaps files for others, or for none. */
  public static Change swap(
      Operation operation,
      TableSpec spec,
      List<StagedFile> added,
      List<DataFile> removed,
      Options options) {
    return new Change(operation, spec, added, removed, Map.of(), List.of(), 0, 0, null, options);
  }
}
