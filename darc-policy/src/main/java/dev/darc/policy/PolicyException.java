package dev.darc.policy;

import org.jspecify.annotations.Nullable;

/**
 * A file cannot be read or is wrong, so nothing was loaded. The message has the place, the cause
 * and the remedy.
 */
public final class PolicyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Place place;
  private final String problem;

  PolicyException(Place place, String problem, @Nullable Throwable cause) {
    super(place + ": " + problem, cause);
    this.place = place;
    this.problem = problem;
  }

  public Place place() {
    return place;
  }

  /** The message without the place. */
  public String problem() {
    return problem;
  }
}
