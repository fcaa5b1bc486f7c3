package dev.darc.cli;

/** The exit statuses. */
final class Status {
  static final int SUCCESS = 0;
  static final int FINDING = 1;
  static final int UNUSABLE = 2;

  private Status() {}
}
