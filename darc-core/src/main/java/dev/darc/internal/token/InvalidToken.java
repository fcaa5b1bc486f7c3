package dev.darc.internal.token;

import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.text.Words;

/** Stops the reading of a token, and becomes a denial. */
public final class InvalidToken extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String rule;

  InvalidToken(String rule, String explanation) {
    super(explanation);
    this.rule = rule;
  }

  static Denial denial(RuntimeException cause) {
    return cause instanceof InvalidToken invalid
        ? denial(invalid.rule, String.valueOf(cause.getMessage()))
        : denial(
            "malformed",
            "the token is malformed: " + Words.oneLine(String.valueOf(cause.getMessage())));
  }

  static Denial denial(String rule, String explanation) {
    return new Denial(
        Reason.TOKEN_INVALID,
        rule,
        explanation,
        "Your authority could not be verified. Stop, and report it.");
  }
}
