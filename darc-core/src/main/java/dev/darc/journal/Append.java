package dev.darc.journal;

import java.time.Instant;
import java.util.List;

/**
 * One atomic change to a journal. No stream is named twice.
 *
 * @param time the time of the new events
 * @param writes the streams to extend
 * @param reads other streams that the decision read, each at the head that it saw
 */
public record Append(Instant time, List<Write> writes, List<StreamHead> reads) {
  public Append {
    writes = List.copyOf(writes);
    reads = List.copyOf(reads);
  }

  /**
   * New entries for one stream.
   *
   * @param expected the stream, at the head that the first entry follows
   * @param entries at least one, at consecutive positions
   * @param snapshot the position of the stream's newest snapshot, these entries included, or 0
   * @param status the stream's status from now on
   * @param tags more tags by which {@link Journal#find} finds the stream; it may have some already
   */
  public record Write(
      StreamHead expected,
      List<Entry> entries,
      long snapshot,
      StreamStatus status,
      List<String> tags) {
    public Write {
      entries = List.copyOf(entries);
      tags = List.copyOf(tags);
      if (entries.isEmpty()) {
        throw new IllegalArgumentException("a write needs at least one entry");
      }
    }

    public String stream() {
      return expected.stream();
    }

    /** The stream's head once these entries are in it. */
    public StreamHead head() {
      Entry last = entries.get(entries.size() - 1);
      return new StreamHead(stream(), last.position(), last.hash());
    }
  }
}
