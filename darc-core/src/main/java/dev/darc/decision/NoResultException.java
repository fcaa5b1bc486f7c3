package dev.darc.decision;

/** A tool ran, but its result is withheld or its outcome unknown. Do not retry the call. */
public final class NoResultException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Outcome<?> outcome;

  NoResultException(String message, Outcome<?> outcome) {
    super(message);
    this.outcome = outcome;
  }

  public Outcome<?> outcome() {
    return outcome;
  }
}
