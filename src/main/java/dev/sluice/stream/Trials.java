package dev.sluice.stream;

import dev.sluice.convert.Conversion;
import dev.sluice.convert.Converter;
import dev.sluice.convert.FailedRun;
import dev.sluice.convert.Report;
import dev.sluice.input.SpoolBlock;
import dev.sluice.option.Options;
import dev.sluice.read.LeftOut;
import dev.sluice.read.ReadOptions;
import dev.sluice.support.DataException;
import dev.sluice.support.Failures;
import dev.sluice.support.SluiceException;
import dev.sluice.support.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Converts spool files without committing them, to learn whether their records are at fault. */
final class Trials {
  /**
   * How a trial ended.
   *
   * @param isCutOff whether it failed because the last record has no end
   */
  record Verdict(Optional<String> failure, boolean isCutOff, long goodRecords) {}

  private final Converter converter;
  private final Options options;

  /** Whether a batch without a good record passes, so that the options cannot be at fault. */
  private final boolean optionsAreSound;

  Trials(Converter converter, Options options, Batch batch) throws IOException {
    this.converter = converter;
    this.options = options.without(ReadOptions.MAX_REJECTS);
    try (OutputStream out = Files.newOutputStream(batch.trialFile())) {
      out.write(SpoolBlock.firstLine());
      Segments.write(SpoolBlock.ofRefusal(0, "a trial", ""), out);
    }
    optionsAreSound = passes(batch.trialFile());
  }

  /** Whether a record may have caused a failure: by a value, or by a field that is not allowed. */
  boolean blamesRecords(SluiceException failure) {
    return Failures.find(failure, DataException.class).isPresent()
        || (optionsAreSound && isRefusal(failure));
  }

  Verdict of(Path file) {
    try {
      Report report = rehearse(file);
      return new Verdict(Optional.empty(), false, report.recordsRead() - report.recordsRejected());
    } catch (FailedRun | UsageException e) {
      if (blamesRecords(e)) {
        return failed(e);
      } else if (isRefusal(e)) {
        return new Verdict(
            Optional.empty(), false, 0); // These few records lack a column that is needed.
      }
      throw e;
    }
  }

  private boolean passes(Path file) {
    try {
      rehearse(file);
      return true;
    } catch (FailedRun | UsageException e) {
      return false;
    }
  }

  private Report rehearse(Path file) {
    return converter.rehearse(new Conversion(Segments.inputs(List.of(file)), options));
  }

  /** As opposed to a breakdown, such as a full disk or a lost executor. */
  private static boolean isRefusal(SluiceException failure) {
    return failure instanceof UsageException
        || ExceptionUtils.getRootCause(failure) instanceof SluiceException;
  }

  /**
   * The reason leaves out the file if it can: that is a copy, and the reject has the real place.
   */
  private static Verdict failed(SluiceException failure) {
    List<LeftOut> leftOut = failure instanceof FailedRun run ? run.report().leftOut() : List.of();
    String reason = leftOut.isEmpty() ? Failures.message(failure) : leftOut.get(0).reason();
    boolean isCutOff = leftOut.stream().anyMatch(file -> file.cause() == LeftOut.Cause.DAMAGED);
    return new Verdict(Optional.of(reason), isCutOff, 0);
  }
}
