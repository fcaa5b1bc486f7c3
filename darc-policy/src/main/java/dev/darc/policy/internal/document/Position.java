package dev.darc.policy.internal.document;

/** A line and a column of a text, each counted from 1. */
public record Position(int line, int column) {
  public static final Position START = new Position(1, 1);

  /** The position of whatever follows this much of a text. */
  public static Position after(String prefix) {
    int lineStart = prefix.lastIndexOf('\n') + 1;
    return new Position(
        1 + (int) prefix.chars().filter(c -> c == '\n').count(),
        1 + prefix.codePointCount(lineStart, prefix.length()));
  }
}
