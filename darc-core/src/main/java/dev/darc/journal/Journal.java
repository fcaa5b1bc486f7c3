package dev.darc.journal;

import java.util.List;

/**
 * Where a runtime keeps its streams of events. A store holds bytes and checks positions; it need
 * not understand them. Every method may be called from many threads, and throws {@link
 * JournalException} if the store cannot answer.
 *
 * <p>Several runtimes, in one JVM or many, may share a store. They are as exact as one if {@link
 * #append} is serializable.
 */
public interface Journal extends AutoCloseable {
  /** The secret that chains the entries and digests arguments. It is kept outside the store. */
  JournalKey key();

  /**
   * Makes all the writes, durably, if every stream named is at the expected head; otherwise makes
   * none. An append with no writes only checks.
   *
   * @return false if a stream was not at its expected head
   * @throws JournalException if the append failed, or if it cannot be told whether it did
   */
  boolean append(Append append);

  /**
   * What a reader who has seen a stream up to a position needs to be current, as of one instant:
   * the head, and the entries after that position. Entries before the stream's newest snapshot are
   * left out.
   */
  Tail tail(String stream, long after);

  /** Up to {@code max} of the entries that a stream still holds after a position, in order. */
  List<Entry> read(String stream, long after, int max);

  /**
   * Up to {@code max} of the streams that match, in the order of their names, starting after the
   * given name. Names are ASCII, and compare by character.
   */
  List<StreamHead> find(StreamQuery query, String afterName, int max);

  /**
   * Replaces each entry before a position with its {@linkplain Entry#erased() erased form}, leaving
   * no copy of the payloads, and removes the stream's tags.
   */
  void erase(String stream, long before);

  /** Deletes each entry before a position, and removes the stream's tags. */
  void prune(String stream, long before);

  /**
   * Whether the store drops old events by itself, so that an audit must not take a gap for
   * tampering.
   */
  default boolean dropsHistory() {
    return false;
  }

  /** Releases what the store itself opened. */
  @Override
  void close();
}
