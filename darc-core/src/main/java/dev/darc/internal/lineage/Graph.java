package dev.darc.internal.lineage;

import dev.darc.decision.Hop;
import dev.darc.internal.ledger.Ledger;
import dev.darc.internal.ledger.TaskStreams;
import dev.darc.internal.memory.ItemId;
import dev.darc.internal.memory.Key;
import dev.darc.internal.memory.Keys;
import dev.darc.internal.memory.Version;
import dev.darc.internal.stream.Stream;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.task.Node;
import dev.darc.internal.task.Ref;
import dev.darc.internal.task.Task;
import dev.darc.memory.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The part of the lineage that one traversal has loaded. Each task and key is brought up to date
 * once.
 */
public final class Graph {
  /** How far apart the clocks of two nodes that serve one conversation are taken to be. */
  static final Duration CLOCK_SKEW = Duration.ofSeconds(1).minusNanos(1000);

  private final Ledger ledger;
  private final Keys keys;
  private final Map<String, Optional<TaskStreams>> tasks = new HashMap<>();
  private final Map<String, Stream<Key>> loadedKeys = new HashMap<>();
  private final Map<String, List<String>> eras = new HashMap<>();

  public Graph(Ledger ledger, Keys keys) {
    this.ledger = ledger;
    this.keys = keys;
  }

  /** The streams of a task, unless the journal no longer holds it. */
  public Optional<TaskStreams> streams(String task) {
    return tasks.computeIfAbsent(
        task,
        id -> {
          Optional<TaskStreams> found = ledger.load(Task.PREFIX + id);
          found.ifPresent(streams -> streams.task().catchUp(ledger.streams().journal()));
          return found.filter(streams -> !streams.task().peek(Task::isForgotten));
        });
  }

  /** Looks at a task under its lock. The visitor must load nothing. */
  public void visit(String task, Consumer<Task> visitor) {
    streams(task)
        .ifPresent(
            streams ->
                streams
                    .task()
                    .peek(
                        state -> {
                          visitor.accept(state);
                          return state;
                        }));
  }

  /**
   * Looks at a grant. In a journal that is in use, it may be newer than what was loaded of its
   * task.
   */
  public void visit(Ref ref, BiConsumer<Task, Node> visitor) {
    streams(ref.task())
        .map(TaskStreams::task)
        .filter(stream -> stream.peek(task -> task.grants().size()) <= ref.grant())
        .ifPresent(stream -> stream.catchUp(ledger.streams().journal()));
    visit(
        ref.task(),
        task -> {
          if (ref.grant() < task.grants().size()) {
            visitor.accept(task, task.grant(ref.grant()));
          }
        });
  }

  /** The tasks that have a tag. */
  List<String> tasks(Tag tag) {
    List<String> found = new ArrayList<>();
    ledger
        .streams()
        .forEach(
            ledger.streams().tagged(tag),
            head -> {
              if (head.stream().startsWith(Task.PREFIX)) {
                found.add(head.stream().substring(Task.PREFIX.length()));
              }
            });
    return found;
  }

  Optional<Task.Era> eraOf(String task) {
    return streams(task).map(streams -> streams.task().peek(Task::origin).era());
  }

  /** The tasks that share one stretch of a conversation's history. */
  List<String> tasksOfEra(String era) {
    return eras.computeIfAbsent(era, unused -> tasks(Tag.era(era)));
  }

  public Stream<Key> keyStream(String name) {
    return loadedKeys.computeIfAbsent(name, keys::load);
  }

  public Key key(String stream) {
    return keyStream(stream).peek(key -> key);
  }

  public Optional<Version> version(ItemId id) {
    return Optional.ofNullable(key(id.stream()).versions().get(id.position()));
  }

  public List<Item> items(Collection<ItemId> ids) {
    return ids.stream()
        .flatMap(id -> version(id).map(key(id.stream())::view).stream())
        .sorted(Comparator.comparing(Item::written).thenComparing(Item::key))
        .toList();
  }

  public List<Hop> hops(Collection<Ref> grants) {
    List<Hop> hops = new ArrayList<>();
    grants.forEach(ref -> visit(ref, (task, grant) -> hops.add(grant.hop())));
    hops.sort(Comparator.comparing(Hop::time));
    return hops;
  }
}
