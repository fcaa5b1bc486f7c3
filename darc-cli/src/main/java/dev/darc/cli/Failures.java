package dev.darc.cli;

import dev.darc.journal.JournalException;
import dev.darc.policy.PolicyException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * Reports whatever stops a command, with no stack trace, and never with the status of a finding.
 */
record Failures(Terminal terminal, Secrets secrets) {
  int usage(ParameterException error) {
    String problem = String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
    terminal.error(secrets.hideIn("darc: " + problem));
    if (!CommandLine.UnmatchedArgumentException.printSuggestions(error, terminal.err())) {
      error.getCommandLine().usage(terminal.err());
    }
    return Status.UNUSABLE;
  }

  int stopped(Throwable error) {
    terminal.error(secrets.hideIn(describe(error)));
    return Status.UNUSABLE;
  }

  private static String describe(Throwable error) {
    if (error instanceof PolicyException) {
      return String.valueOf(error.getMessage());
    }
    // The library refuses a name or a key that it was given with an IllegalArgumentException.
    if (error instanceof InputException
        || error instanceof JournalException
        || error instanceof IllegalArgumentException) {
      return "darc: " + error.getMessage();
    }
    return error instanceof OutOfMemoryError
        ? "darc: out of memory. Give Java more, as in java -Xmx2g -jar darc.jar"
        : "darc: internal error: " + error;
  }
}
