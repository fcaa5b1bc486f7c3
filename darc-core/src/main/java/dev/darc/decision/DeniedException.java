package dev.darc.decision;

/**
 * A request was refused, or awaits approval, and nothing ran. Frameworks show messages to the
 * model, so this one is the text for the model; {@link #denial} has the author's.
 */
public final class DeniedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Outcome<?> outcome;

  DeniedException(String message, Outcome<?> outcome) {
    super(message);
    this.outcome = outcome;
  }

  public Outcome<?> outcome() {
    return outcome;
  }

  public Denial denial() {
    return outcome.denial().orElseThrow();
  }
}
