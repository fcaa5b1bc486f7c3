package dev.darc.journal;

import java.util.List;

/** A stream's head, and the entries that bring a reader up to it. */
public record Tail(StreamHead head, List<Entry> entries) {
  public Tail {
    entries = List.copyOf(entries);
  }
}
