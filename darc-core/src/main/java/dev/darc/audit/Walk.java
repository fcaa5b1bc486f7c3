package dev.darc.audit;

import dev.darc.audit.Verification.Fault;
import dev.darc.internal.format.Field;
import dev.darc.internal.stream.Payloads;
import dev.darc.journal.Entry;
import dev.darc.journal.Event;
import dev.darc.journal.Journal;
import dev.darc.journal.StreamHead;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass along one stream, checking each link. Only a marker in the chain excuses what is gone.
 */
final class Walk {
  private static final int PAGE = 1000;

  private final Journal journal;
  private final StreamHead claimed;
  private StreamHead reached;
  private long firstUnexplainedErasure;

  /** Walks a stream that was seen at the given head. It may have grown since. */
  Walk(Journal journal, StreamHead claimed) {
    this.journal = journal;
    this.claimed = claimed;
    reached = StreamHead.empty(claimed.stream());
  }

  /** Visits each entry up to the first fault. */
  Optional<Fault> run(Consumer<Entry> visit) {
    List<Entry> page;
    do {
      page = journal.read(claimed.stream(), reached.position(), PAGE);
      for (Entry entry : page) {
        Fault fault = step(entry);
        if (fault != null) {
          return Optional.of(fault);
        }
        visit.accept(entry);
      }
    } while (page.size() == PAGE);
    return Optional.ofNullable(finish());
  }

  /** The head that an entry follows, if it is a marker of this type. */
  static @Nullable StreamHead markerOf(String type, String stream, Entry entry) {
    try {
      Event event = new Event(stream, entry);
      return event.type().equals(type) ? Payloads.previous(Field.root(event.payload())) : null;
    } catch (IllegalArgumentException | ArithmeticException e) {
      return null;
    }
  }

  private @Nullable Fault step(Entry entry) {
    String stream = claimed.stream();
    boolean afterGap = entry.position() != reached.position() + 1;
    StreamHead previous = afterGap ? markerOf(Payloads.PRUNED, stream, entry) : reached;
    if (previous == null && !journal.dropsHistory()) {
      return fault(reached.position() + 1, "the event is missing");
    }
    if (previous != null && !Payloads.follows(stream, previous, entry, journal.key())) {
      return fault(entry.position(), "the event was changed or moved");
    }
    if (entry.position() == claimed.position() && !entry.hash().equals(claimed.hash())) {
      return fault(entry.position(), "the event is not the one that the stream's head names");
    }
    if (firstUnexplainedErasure == 0) {
      firstUnexplainedErasure = entry.isErased() ? entry.position() : 0;
    } else if (afterGap || markerOf(Payloads.ERASED, stream, entry) != null) {
      firstUnexplainedErasure = 0;
    }
    reached = new StreamHead(stream, entry.position(), entry.hash());
    return null;
  }

  private @Nullable Fault finish() {
    if (firstUnexplainedErasure != 0) {
      return fault(firstUnexplainedErasure, "the payload is gone, and no erasure was recorded");
    }
    if (reached.position() < claimed.position() && !journal.dropsHistory()) {
      return fault(reached.position() + 1, "the event is missing");
    }
    // A head that was moved back would hide the later events from every runtime.
    if (reached.position() > claimed.position()
        && journal.tail(claimed.stream(), reached.position()).head().position()
            < reached.position()) {
      return fault(claimed.position() + 1, "the event lies beyond the stream's head");
    }
    return null;
  }

  private Fault fault(long position, String problem) {
    return new Fault(claimed.stream(), position, problem);
  }
}
