package dev.sluice.job;

import dev.sluice.support.Progress;

/** Hears how a job goes. */
public interface JobListener {
  JobListener NONE = new JobListener() {};

  /** Asked once for each conversion. */
  default Progress progress() {
    return Progress.NONE;
  }

  default void finished(StepResult result) {}
}
