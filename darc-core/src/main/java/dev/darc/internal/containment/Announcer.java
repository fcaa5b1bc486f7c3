package dev.darc.internal.containment;

import dev.darc.internal.control.IncidentEvent;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.memory.Key;
import dev.darc.internal.memory.Keys;
import dev.darc.internal.stream.Streams;
import dev.darc.internal.stream.Tag;
import dev.darc.memory.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * Tells the app of its own items that were quarantined, at least once. An incident stays on the
 * runtime's list until a node that has listeners has told them, whichever node contained it.
 */
final class Announcer {
  private static final Duration RETRY = Duration.ofMinutes(1);

  private final Ledger ledger;
  private final Keys keys;
  private final List<Consumer<Item>> listeners;
  private final AtomicBoolean busy = new AtomicBoolean();
  private volatile Instant due = Instant.MIN;

  Announcer(Ledger ledger, Keys keys, List<Consumer<Item>> listeners) {
    this.ledger = ledger;
    this.keys = keys;
    this.listeners = List.copyOf(listeners);
  }

  boolean hasListeners() {
    return !listeners.isEmpty();
  }

  void announceIfDue() {
    if (!hasListeners()
        || ledger.streams().now().isBefore(due)
        || !busy.compareAndSet(false, true)) {
      return;
    }
    try {
      ledger.currentControl().unannounced().forEach(this::announce);
    } catch (RuntimeException e) {
      due = ledger.streams().now().plus(RETRY);
      LoggerFactory.getLogger(Announcer.class)
          .error("The app could not be told of quarantined items. This will be tried again", e);
    } finally {
      busy.set(false);
    }
  }

  private void announce(long incident) {
    Streams streams = ledger.streams();
    streams.forEach(
        streams.tagged(Tag.incident(incident)),
        head -> {
          Key key = keys.current(head.stream());
          key.versions().values().stream()
              .filter(
                  version ->
                      version.quarantinedBy() == incident && version.kind() == Item.Kind.EXTERNAL)
              .forEach(
                  version -> listeners.forEach(listener -> listener.accept(key.view(version))));
        });
    streams.update(
        List.of(),
        tx -> {
          if (tx.open(ledger.control()).state().unannounced().contains(incident)) {
            tx.open(ledger.control()).append(new IncidentEvent.Announced(incident));
          }
        });
  }
}
