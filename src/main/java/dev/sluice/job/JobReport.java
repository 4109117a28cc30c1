package dev.sluice.job;

import dev.sluice.convert.Report;
import dev.sluice.support.Failures;
import dev.sluice.support.Json;
import dev.sluice.support.UsageException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The steps that a run came to, and how each ended. */
public record JobReport(String name, List<StepResult> steps) {
  static final int REJECTS = 3;

  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;
  private static final int FAILED_AFTER_COMMIT = 4;
  private static final List<String> TOTALS =
      List.of("recordsRead", "recordsRejected", "rowsWritten", "inputsRead", "inputsSkipped");

  /** That of the step which stopped the job. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(steps.get(steps.size() - 1).failure());
  }

  public int exitStatus() {
    if (failure().isEmpty()) {
      return conversions().stream().mapToInt(Report::exitStatus).max().orElse(0);
    } else if (!conversions().isEmpty()) {
      return FAILED_AFTER_COMMIT;
    }
    boolean untouched = steps.stream().noneMatch(step -> step.outcome() == StepResult.Outcome.DONE);
    boolean usage = Failures.find(failure().get(), UsageException.class).isPresent();
    return untouched && usage ? WRONG_USAGE : FAILED;
  }

  /** With the conversions' counts added up. */
  public Json toJson() {
    Json json = new Json().put("job", name).put("exitStatus", exitStatus());
    List<Json> reports = conversions().stream().map(report -> Json.parse(report.toJson())).toList();
    for (String key : TOTALS) {
      json.put(key, reports.stream().mapToLong(report -> report.number(key)).sum());
    }
    return json.put("steps", steps.stream().map(StepResult::toJson).toList());
  }

  private List<Report> conversions() {
    return steps.stream().map(StepResult::report).filter(Objects::nonNull).toList();
  }
}
