package dev.darc.journal;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which streams to find. Each part that is given must hold.
 *
 * @param tag a tag that the stream has
 * @param waiting if true, only streams whose status is waiting
 * @param liveAt only streams whose {@code liveUntil} is after this
 * @param overBy only streams whose {@code liveUntil} is not after this
 * @param writtenSince only streams with an append at or after this
 */
public record StreamQuery(
    @Nullable String tag,
    boolean waiting,
    @Nullable Instant liveAt,
    @Nullable Instant overBy,
    @Nullable Instant writtenSince) {

  public static final StreamQuery ALL = new StreamQuery(null, false, null, null, null);

  public StreamQuery withWaiting() {
    return new StreamQuery(tag, true, liveAt, overBy, writtenSince);
  }

  public StreamQuery withTag(String value) {
    return new StreamQuery(value, waiting, liveAt, overBy, writtenSince);
  }

  public StreamQuery withLiveAt(Instant value) {
    return new StreamQuery(tag, waiting, value, overBy, writtenSince);
  }

  public StreamQuery withOverBy(Instant value) {
    return new StreamQuery(tag, waiting, liveAt, value, writtenSince);
  }

  public StreamQuery withWrittenSince(Instant value) {
    return new StreamQuery(tag, waiting, liveAt, overBy, value);
  }
}
