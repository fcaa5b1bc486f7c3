package dev.darc;

import dev.darc.decision.Outcome;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.memory.Key;
import dev.darc.internal.memory.Memories;
import dev.darc.json.Json;
import dev.darc.memory.Item;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One grant's access to its principal's memory, which outlives tasks. A key is a path, such as
 * {@code /notes/vendor}, inside the contract's memory regions. The runtime records the lineage of
 * every read and write; an agent declares none of it.
 */
public final class Memory {
  private final Memories memories;
  private final Handle handle;

  Memory(Memories memories, Handle handle) {
    this.memories = memories;
    this.handle = handle;
  }

  /**
   * Stores a new version, under the writer's label. The value is anything that {@link Json#from}
   * takes.
   */
  public Outcome<Item> write(String key, @Nullable Object value) {
    return memories.write(handle, key, Item.Kind.VALUE, value);
  }

  /**
   * The newest version that fits the ceiling, unless it is quarantined. The reader takes on its
   * label.
   */
  public Outcome<Json> read(String key) {
    return read(key, Key.Choice.NEWEST);
  }

  /** As {@link #read}, passing over quarantined versions. */
  public Outcome<Json> readLastClean(String key) {
    return read(key, Key.Choice.LAST_CLEAN);
  }

  /**
   * The keys at or beneath a path that could be read, in order. This counts as reading each of
   * them.
   */
  public Outcome<List<String>> list(String path) {
    return memories.list(handle, path);
  }

  /**
   * Writes a version that says the key is gone. Like any other, it is labelled and can be
   * quarantined.
   */
  public Outcome<Item> delete(String key) {
    return memories.write(handle, key, Item.Kind.DELETION, null);
  }

  /** Records that the agent wrote something that the app keeps in its own store, under this key. */
  public Outcome<Item> registerExternal(String key) {
    return memories.write(handle, key, Item.Kind.EXTERNAL, null);
  }

  /** Clears a registered item to be shown to the agent, as {@link #read} does a value. */
  public Outcome<Item> readExternal(String key) {
    return memories
        .read(handle, key, Key.Choice.NEWEST, Item.Kind.EXTERNAL)
        .map(Memories.Found::item);
  }

  private Outcome<Json> read(String key, Key.Choice choice) {
    return memories
        .read(handle, key, choice, Item.Kind.VALUE)
        .map(found -> Objects.requireNonNull(found.value()));
  }
}
