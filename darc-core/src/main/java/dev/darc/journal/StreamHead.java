package dev.darc.journal;

/** A stream, with the position and hash of its last entry. The first entry is at position 1. */
public record StreamHead(String stream, long position, Hash hash) {
  /** The head of a stream that has no entries, or does not exist. */
  public static StreamHead empty(String stream) {
    return new StreamHead(stream, 0, Hash.ZERO);
  }
}
