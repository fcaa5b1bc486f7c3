package dev.darc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Console;
import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Standard output and error. No text from a file can move the cursor or pose as another line. */
final class Terminal {
  /** Controls, line breaks, and the unseen marks that reorder text or hide some in it. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  /** Where the output goes. */
  enum Audience {
    PERSON,
    PROGRAM
  }

  private final PrintWriter out;
  private final PrintWriter err;
  private final Audience audience;
  private int statusLength;

  Terminal(PrintWriter out, PrintWriter err, Audience audience) {
    this.out = out;
    this.err = err;
    this.audience = audience;
  }

  static Terminal ofProcess() {
    return new Terminal(
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        audience());
  }

  void line(String text) {
    clearStatus();
    out.println(escape(text));
  }

  void error(String text) {
    clearStatus();
    err.println(escape(text));
  }

  /** Shows a person a line that the next output replaces. */
  void status(String text) {
    if (audience == Audience.PERSON) {
      clearStatus();
      String shown = escape(text);
      err.print(shown);
      err.flush();
      statusLength = shown.length();
    }
  }

  /** A full disk or a closed pipe must not pass for a complete report. */
  void checkWritten() {
    if (out.checkError()) {
      throw new InputException("standard output is closed or full, so the output is incomplete");
    }
  }

  void flush() {
    clearStatus();
    out.flush();
    err.flush();
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  private void clearStatus() {
    if (statusLength > 0) {
      err.print("\r" + " ".repeat(statusLength) + "\r");
      err.flush();
      statusLength = 0;
    }
  }

  /** Uses JSON's own escapes, so that JSON text keeps its meaning. */
  private static String escape(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(
            found -> found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
  }

  /** From Java 22 to 24 there is a console even when output is redirected. */
  @SuppressWarnings("SystemConsoleNull")
  private static Audience audience() {
    Console console = System.console();
    try {
      return console != null
              && Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console))
          ? Audience.PERSON
          : Audience.PROGRAM;
    } catch (ReflectiveOperationException e) {
      return Audience.PERSON;
    }
  }
}
