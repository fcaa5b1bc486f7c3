package dev.darc.jdbc;

import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A place for one test's journal. Each opening is another node's view of the same one. */
abstract class Store implements BeforeEachCallback, AfterEachCallback {
  final JournalKey key = JournalKey.generate();
  private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

  abstract Journal open();

  <T extends AutoCloseable> T closeLater(T resource) {
    opened.addFirst(resource);
    return resource;
  }

  @Override
  public final void afterEach(ExtensionContext context) throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }
}
