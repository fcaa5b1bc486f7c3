package dev.darc.cli;

import dev.darc.audit.Audit;
import dev.darc.audit.EventQuery;
import dev.darc.journal.JournalException;

/**
 * Ends a search at an agent's first event. Any name can be revoked in advance, so only this tells
 * an operator that a name was mistyped.
 */
final class Sighting extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Sighting() {}

  /** A damaged stream has the agent's tag, and must not make a revocation look as if it failed. */
  static boolean isStranger(Audit audit, String agent) {
    try {
      audit.forEach(
          EventQuery.ALL.agent(agent),
          event -> {
            throw new Sighting();
          });
      return true;
    } catch (Sighting | JournalException e) {
      return false;
    }
  }
}
