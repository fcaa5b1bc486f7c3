package dev.darc.cli;

/** A command cannot work on what it was given. The message has the cause and the remedy. */
final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InputException(String message) {
    super(message);
  }
}
