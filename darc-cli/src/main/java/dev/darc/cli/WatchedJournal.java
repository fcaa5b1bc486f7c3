package dev.darc.cli;

import dev.darc.internal.text.Words;
import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalKey;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import dev.darc.journal.Tail;
import java.util.List;

/** A journal that shows how much has been read, which is how far any long command has got. */
final class WatchedJournal implements Journal {
  private final Journal store;
  private final Progress progress;
  private final Runnable disconnect;
  private long eventsRead;

  WatchedJournal(Journal store, Progress progress, Runnable disconnect) {
    this.store = store;
    this.progress = progress;
    this.disconnect = disconnect;
  }

  @Override
  public JournalKey key() {
    return store.key();
  }

  @Override
  public boolean append(Append append) {
    return store.append(append);
  }

  @Override
  public Tail tail(String stream, long after) {
    Tail tail = store.tail(stream, after);
    count(tail.entries());
    return tail;
  }

  @Override
  public List<Entry> read(String stream, long after, int max) {
    List<Entry> entries = store.read(stream, after, max);
    count(entries);
    return entries;
  }

  @Override
  public List<StreamHead> find(StreamQuery query, String afterName, int max) {
    return store.find(query, afterName, max);
  }

  @Override
  public void erase(String stream, long before) {
    store.erase(stream, before);
  }

  @Override
  public void prune(String stream, long before) {
    store.prune(stream, before);
  }

  @Override
  public boolean dropsHistory() {
    return store.dropsHistory();
  }

  @Override
  public void close() {
    try {
      store.close();
    } finally {
      disconnect.run();
    }
  }

  private void count(List<Entry> entries) {
    eventsRead += entries.size();
    progress.show(() -> Words.count(eventsRead, "event") + " read");
  }
}
