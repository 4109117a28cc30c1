package dev.sluice.convert;

import dev.sluice.convert.Report.Status;
import dev.sluice.option.Options;
import dev.sluice.read.LeftOut;
import dev.sluice.read.ReadOptions;
import dev.sluice.read.Review;
import dev.sluice.table.CommitResult;
import dev.sluice.table.DataFile;
import dev.sluice.table.PartitionSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Adds up a run's passes and commits into its report. */
final class Tally {
  private final long startNanos = System.nanoTime();
  private final String table;
  private final Options options;
  private final List<Review> reviews = new ArrayList<>();
  private final Map<String, PartitionSize> partitions = new TreeMap<>();
  private final List<DataFile> removed = new ArrayList<>();
  private final List<String> rejectFiles = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final Set<String> ownNotes = new LinkedHashSet<>();
  private int inputsSkipped;
  private int passedOver;
  private boolean hasCommitted;

  Tally(String table, Options options) {
    this.table = table;
    this.options = options;
  }

  void passedOver(int files) {
    passedOver += files;
  }

  void skipped(int files) {
    inputsSkipped += files;
  }

  void note(String sentence) {
    ownNotes.add(sentence);
  }

  void read(Review review) {
    reviews.add(review);
  }

  /** Takes back the last pass, whose commit lost to another run. */
  void unread() {
    reviews.remove(reviews.size() - 1);
  }

  void committed(CommitResult commit) {
    hasCommitted = true;
    PartitionSize.of(commit.added()).forEach(this::wrote);
    removed(commit.removed());
    rejectFiles.addAll(commit.rejectFiles());
    commit.problem().ifPresent(problems::add);
  }

  void wrote(PartitionSize partition) {
    partitions.merge(partition.directory(), partition, PartitionSize::plus);
  }

  void removed(List<DataFile> files) {
    removed.addAll(files);
  }

  void failedAfterCommit(String problem) {
    problems.add(problem);
  }

  boolean hasRead() {
    return !reviews.isEmpty();
  }

  boolean hasCommitted() {
    return hasCommitted;
  }

  /**
   * Whether more records were rejected than {@code --max-rejects} allows, which is none without.
   */
  boolean hasTooManyRejects() {
    long read = reviews.stream().mapToLong(Review::recordsRead).sum();
    long rejected = reviews.stream().mapToLong(Review::recordsRejected).sum();
    return options
        .find(ReadOptions.MAX_REJECTS)
        .map(limit -> !limit.allows(rejected, read))
        .orElse(rejected > 0);
  }

  Report report() {
    if (!problems.isEmpty()) {
      return report(Status.UNFINISHED, Optional.of(String.join("\n", problems)));
    }
    boolean isWhole = !hasTooManyRejects() && leftOut().isEmpty();
    return report(isWhole ? Status.DONE : Status.INCOMPLETE, Optional.empty());
  }

  Report failure(String problem) {
    return report(Status.FAILED, Optional.of(problem));
  }

  private List<LeftOut> leftOut() {
    return reviews.stream().flatMap(review -> review.leftOut().stream()).toList();
  }

  private Report report(Status status, Optional<String> problem) {
    Set<String> notes = new LinkedHashSet<>(ownNotes);
    reviews.forEach(review -> notes.addAll(review.notes()));
    return new Report(
        status,
        table,
        options.get(ConvertOptions.DRY_RUN),
        reviews.stream().mapToLong(Review::recordsRead).sum(),
        reviews.stream().mapToLong(Review::recordsRejected).sum(),
        reviews.stream().mapToInt(review -> review.read().size()).sum(),
        inputsSkipped,
        passedOver + reviews.stream().mapToInt(Review::passedOver).sum(),
        leftOut(),
        List.copyOf(partitions.values()),
        List.copyOf(removed),
        List.copyOf(rejectFiles),
        reviews.stream().flatMap(review -> review.firstReject().stream()).findFirst(),
        List.copyOf(notes),
        problem,
        Duration.ofNanos(System.nanoTime() - startNanos));
  }
}
