package dev.darc;

import dev.darc.condition.Facts;
import dev.darc.decision.Outcome;
import dev.darc.tool.Tool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Guarded tools by name, for the loop that runs a model's tool calls. Immutable. */
public final class Toolbox {
  private final Parts parts;
  private final Map<String, CheckedTool<?, ?, ?>> tools = new HashMap<>();

  Toolbox(Parts parts, List<? extends CheckedTool<?, ?, ?>> guarded) {
    this.parts = parts;
    for (CheckedTool<?, ?, ?> tool : guarded) {
      if (tool.guard().gateway().ledger() != parts.ledger()) {
        throw new IllegalArgumentException(tool.tool() + " is guarded by another runtime");
      }
      if (tools.put(tool.tool().name(), tool) != null) {
        throw new IllegalArgumentException("there are two tools named " + tool.tool());
      }
    }
  }

  /** The tools to show the model. Hiding the rest only saves it the denials. */
  public List<Tool<?>> offeredTo(Grant grant) {
    return grant.tools().stream()
        .map(tools::get)
        .filter(Objects::nonNull)
        .<Tool<?>>map(CheckedTool::tool)
        .toList();
  }

  /**
   * Makes the call that a model asked for. A name that no tool here has is a denial.
   *
   * @throws Exception whatever the tool throws
   */
  public Outcome<? extends @Nullable Object> call(
      @Nullable Grant grant, String name, @Nullable String json) throws Exception {
    return call(grant, name, json, Facts.NONE);
  }

  public Outcome<? extends @Nullable Object> call(
      @Nullable Grant grant, String name, @Nullable String json, Facts facts) throws Exception {
    CheckedTool<?, ?, ?> tool = tools.get(name);
    return tool == null
        ? parts.gateway().unknownTool(Grant.handleOf(grant), String.valueOf(name))
        : tool.callJson(grant, json, facts);
  }
}
