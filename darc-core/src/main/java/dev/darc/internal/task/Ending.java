package dev.darc.internal.task;

/**
 * How a grant stopped standing, weakest first. A stronger ending replaces a weaker, never the
 * reverse.
 */
public enum Ending {
  NONE,
  COMPLETED,
  /** Its conversation was reset, or its task is no longer in the journal. */
  RESET,
  REVOKED;

  /** Whether a call in flight must not hand its result back. */
  public boolean withholdsResults() {
    return compareTo(COMPLETED) > 0;
  }
}
