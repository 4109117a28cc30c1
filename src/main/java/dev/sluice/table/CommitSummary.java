package dev.sluice.table;

import java.time.Instant;

/** One line of a table's history. */
public record CommitSummary(
    long version,
    Instant time,
    Operation operation,
    int inputs,
    long rowsAdded,
    long rowsRemoved,
    long recordsRejected) {}
