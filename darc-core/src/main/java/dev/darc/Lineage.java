package dev.darc;

import dev.darc.incident.Compromise;
import dev.darc.internal.lineage.Graph;
import dev.darc.internal.lineage.Reach;
import dev.darc.internal.lineage.Sources;
import dev.darc.internal.memory.ItemId;
import dev.darc.internal.memory.Key;
import dev.darc.internal.memory.Version;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.memory.Item;
import dev.darc.memory.Trace;
import java.util.List;
import java.util.Optional;

/**
 * Where memory came from and where it went. For operators: no ceiling applies here, and no grant
 * leads here.
 */
public final class Lineage {
  private final Parts parts;

  Lineage(Parts parts) {
    this.parts = parts;
  }

  /** Every version of a key, oldest first. */
  public List<Item> versions(String principal, String key) {
    Key found = graph().key(parts.memories().streamOf(principal, key));
    return found.versions().values().stream().map(found::view).toList();
  }

  /** The value of a version, even a quarantined one, so that a person can judge it. */
  public Optional<Json> valueOf(String itemId) {
    return ItemId.parse(itemId).flatMap(graph()::version).map(Version::value);
  }

  /**
   * All that an item's writer had been exposed to, directly or through others.
   *
   * @throws IllegalArgumentException if there is no such item
   */
  public Trace sourcesOf(String itemId) {
    Graph graph = graph();
    return Sources.of(graph, existing(graph, itemId));
  }

  /**
   * All that has been exposed to an item, directly or through others.
   *
   * @throws IllegalArgumentException if there is no such item
   */
  public Trace reachOf(String itemId) {
    Graph graph = graph();
    ItemId id = existing(graph, itemId);
    Reach reach = Reach.of(graph, Compromise.ofItem(id.toString()), Long.MAX_VALUE);
    return new Trace(
        graph.items(reach.items().stream().filter(item -> !item.equals(id)).toList()),
        graph.hops(reach.exposed().keySet()),
        List.of());
  }

  private Graph graph() {
    parts.incidents().finish();
    return new Graph(parts.ledger(), parts.memories().keys());
  }

  private static ItemId existing(Graph graph, String itemId) {
    return ItemId.parse(itemId)
        .filter(id -> graph.version(id).isPresent())
        .orElseThrow(
            () -> new IllegalArgumentException("the journal holds no item " + Words.quote(itemId)));
  }
}
