package dev.darc.memory;

import dev.darc.decision.Hop;
import java.util.List;

/**
 * What lies on one side of an item in the lineage. The item itself is left out.
 *
 * @param items oldest first
 * @param grants oldest first
 * @param tools the tools whose results those grants had been given by then; none in a forward trace
 */
public record Trace(List<Item> items, List<Hop> grants, List<String> tools) {
  public Trace {
    items = List.copyOf(items);
    grants = List.copyOf(grants);
    tools = List.copyOf(tools);
  }
}
