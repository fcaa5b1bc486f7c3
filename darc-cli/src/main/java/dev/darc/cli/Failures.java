package dev.darc.cli;

import dev.darc.policy.PolicyException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * Reports whatever stops a command, with no stack trace, and never with the status of a finding.
 */
record Failures(Terminal terminal) {
  int usage(ParameterException error) {
    terminal.error("darc: " + error.getMessage());
    if (!CommandLine.UnmatchedArgumentException.printSuggestions(error, terminal.err())) {
      error.getCommandLine().usage(terminal.err());
    }
    return Status.UNUSABLE;
  }

  int stopped(Throwable error) {
    terminal.error(describe(error));
    return Status.UNUSABLE;
  }

  private static String describe(Throwable error) {
    if (error instanceof PolicyException) {
      return String.valueOf(error.getMessage());
    }
    if (error instanceof InputException) {
      return "darc: " + error.getMessage();
    }
    return error instanceof OutOfMemoryError
        ? "darc: out of memory. Give Java more, as in java -Xmx2g -jar darc.jar"
        : "darc: internal error: " + error;
  }
}
