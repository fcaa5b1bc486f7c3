package dev.darc;

import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.Journal;
import dev.darc.journal.JournalException;
import dev.darc.journal.JournalKey;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import dev.darc.journal.Tail;
import java.util.List;
import java.util.function.BiFunction;

/** A journal that can be made to fail, and whose entries can be altered on their way out. */
final class FaultyJournal implements Journal {
  private final Journal real;
  private volatile int appendsLeft = Integer.MAX_VALUE;
  volatile BiFunction<String, List<Entry>, List<Entry>> alter = (stream, entries) -> entries;

  FaultyJournal(Journal real) {
    this.real = real;
  }

  void failAfter(int appends) {
    appendsLeft = appends;
  }

  @Override
  public JournalKey key() {
    return real.key();
  }

  @Override
  public synchronized boolean append(Append append) {
    if (appendsLeft == 0) {
      throw new JournalException("the disk is full");
    }
    appendsLeft = appendsLeft - 1;
    return real.append(append);
  }

  @Override
  public Tail tail(String stream, long after) {
    Tail tail = real.tail(stream, after);
    return new Tail(tail.head(), alter.apply(stream, tail.entries()));
  }

  @Override
  public List<Entry> read(String stream, long after, int max) {
    return alter.apply(stream, real.read(stream, after, max));
  }

  @Override
  public List<StreamHead> find(StreamQuery query, String afterName, int max) {
    return real.find(query, afterName, max);
  }

  @Override
  public void erase(String stream, long before) {
    real.erase(stream, before);
  }

  @Override
  public void prune(String stream, long before) {
    real.prune(stream, before);
  }

  @Override
  public void close() {}
}
