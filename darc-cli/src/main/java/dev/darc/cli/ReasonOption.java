package dev.darc.cli;

import picocli.CommandLine.Option;

/** The reason that an operator must give for a change. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class ReasonOption {
  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      required = true,
      converter = ReasonConverter.class,
      description = "Why.")
  private String text;

  String text() {
    return text;
  }
}
