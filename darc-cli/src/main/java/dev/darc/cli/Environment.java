package dev.darc.cli;

import java.util.Map;
import java.util.Optional;

/** The variables that stand in for options, and keep secrets out of the list of processes. */
record Environment(Map<String, String> variables) {
  static final String JOURNAL = "DARC_JOURNAL";
  static final String JOURNAL_KEY = "DARC_JOURNAL_KEY";
  static final String PASSWORD = "PGPASSWORD";

  /** An empty variable counts as unset. */
  Optional<String> find(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }
}
