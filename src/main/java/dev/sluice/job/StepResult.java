package dev.sluice.job;

import dev.sluice.convert.Report;
import dev.sluice.option.Option;
import dev.sluice.support.Failures;
import dev.sluice.support.Json;
import org.jspecify.annotations.Nullable;

/** How one step ended. A conversion that ran to its end has a report. */
public record StepResult(
    String title, Outcome outcome, @Nullable Report report, @Nullable RuntimeException failure) {

  public enum Outcome {
    DONE,
    SKIPPED,
    FAILED
  }

  /** Rejects do not; a failure after the commit does. */
  boolean stopsTheJob() {
    return outcome == Outcome.FAILED
        || (report != null && report.exitStatus() != 0 && report.exitStatus() != JobReport.REJECTS);
  }

  Json toJson() {
    return new Json()
        .put("step", title)
        .put("outcome", Option.spelling(outcome))
        .put("report", report == null ? null : Json.parse(report.toJson()))
        .put("error", failure == null ? null : Failures.message(failure));
  }
}
