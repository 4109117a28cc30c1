package dev.sluice.table;

/** What a run does about the data that the table already has. */
public enum Mode {
  APPEND,
  REPLACE_PARTITIONS,
  OVERWRITE;

  public Operation operation() {
    return Operation.valueOf(name());
  }
}
