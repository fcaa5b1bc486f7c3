package dev.darc.policy.internal.document;

/** Text that cannot be read as one unambiguous value within the limits. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Position position;

  SyntaxException(Position position, String problem) {
    super(problem);
    this.position = position;
  }

  public Position position() {
    return position;
  }
}
