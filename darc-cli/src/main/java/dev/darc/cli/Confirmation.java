package dev.darc.cli;

import picocli.CommandLine.Option;

/** Stands between a command and what cannot be undone. */
final class Confirmation {
  @Option(names = "--yes", description = "Confirm that data is to be destroyed for good.")
  private boolean given;

  void require(String consequence) {
    if (!given) {
      throw new InputException(
          "this " + consequence + ", and cannot be undone. Add --yes to do it");
    }
  }
}
