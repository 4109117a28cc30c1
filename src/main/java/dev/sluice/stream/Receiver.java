package dev.sluice.stream;

/** Puts records into a spool, on a thread of its own. */
interface Receiver {
  /** Where the records come from, as a user would write it. */
  String address();

  /** Returns once all that was received is in the spool. May be called again. */
  void stop();
}
