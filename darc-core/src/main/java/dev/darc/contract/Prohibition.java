package dev.darc.contract;

import dev.darc.condition.Condition;
import dev.darc.internal.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls that are refused whatever else allows them.
 *
 * @param tools the tools that it covers; {@code *} covers all
 * @param when if given, only the calls for which it holds
 */
public record Prohibition(String name, List<ToolPattern> tools, @Nullable Condition when) {
  public Prohibition {
    Names.check("a prohibition", name);
    tools = List.copyOf(tools);
    if (tools.isEmpty()) {
      throw new IllegalArgumentException(
          "the prohibition " + name + " names no tool, so it would forbid nothing");
    }
  }

  public boolean covers(String tool) {
    return tools.stream().anyMatch(pattern -> pattern.matches(tool));
  }
}
