package dev.darc.internal.authority;

import dev.darc.label.Label;
import dev.darc.label.Levels;
import dev.darc.tool.Tool;

/** A tool's cost, effect and labels, as they were when the root was granted. */
public record PinnedTool(Tool<?> declaration, Label returns, Label accepts) {
  public static PinnedTool of(Tool<?> tool, Levels levels) {
    return new PinnedTool(tool, tool.returned(levels), tool.accepted(levels));
  }

  public String name() {
    return declaration.name();
  }
}
