package dev.darc.jdbc;

import dev.darc.journal.Journal;
import dev.darc.journal.MemoryJournal;
import org.junit.jupiter.api.extension.ExtensionContext;

final class MemoryStore extends Store {
  private final Journal journal = new MemoryJournal();

  @Override
  public void beforeEach(ExtensionContext context) {}

  @Override
  Journal open() {
    return journal;
  }
}
