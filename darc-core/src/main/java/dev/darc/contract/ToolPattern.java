package dev.darc.contract;

import dev.darc.internal.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The name of a tool, in which {@code *} stands for any run of characters. */
public record ToolPattern(String text) {
  public ToolPattern {
    Names.check("a tool", text);
  }

  /** Whether this names exactly one tool. */
  public boolean isName() {
    return text.indexOf('*') < 0;
  }

  public boolean matches(String tool) {
    if (isName()) {
      return text.equals(tool);
    }
    String[] parts = text.split("\\*", -1);
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      int found = tool.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return at >= 0
        && tool.startsWith(parts[0])
        && tool.endsWith(last)
        && at + last.length() <= tool.length();
  }

  /** Those of the tools that this matches. */
  public Collection<String> among(Set<String> tools) {
    if (isName()) {
      return tools.contains(text) ? List.of(text) : List.of();
    }
    return tools.stream().filter(this::matches).toList();
  }

  @Override
  public String toString() {
    return text;
  }
}
