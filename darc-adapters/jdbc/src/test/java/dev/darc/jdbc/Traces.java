package dev.darc.jdbc;

import java.io.PrintWriter;
import java.io.StringWriter;

final class Traces {
  private Traces() {}

  /** All that a log would show of a failure. */
  static String of(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
