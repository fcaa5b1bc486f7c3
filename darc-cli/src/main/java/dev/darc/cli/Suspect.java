package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.incident.Compromise;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What an operator says is compromised. Exactly one of these is given. */
final class Suspect {
  @Option(names = "--grant", paramLabel = "ID", description = "A grant and its descendants.")
  private @Nullable String grant;

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      description = "Every grant of an agent, which is barred until it is reinstated.")
  private @Nullable String agent;

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "All that a tool returned. It is barred until it is reinstated.")
  private @Nullable String tool;

  @Option(names = "--item", paramLabel = "ID", description = "One version of a memory key.")
  private @Nullable String item;

  @ArgGroup(exclusive = false)
  private @Nullable MemoryKey key;

  /**
   * Names it as the library does, which knows a key by any of its versions.
   *
   * @throws IllegalArgumentException if it is a key that the journal does not hold
   */
  Compromise in(Darc darc) {
    if (grant != null) {
      return Compromise.ofGrant(grant);
    }
    if (agent != null) {
      return Compromise.ofAgent(agent);
    }
    if (tool != null) {
      return Compromise.ofTool(tool);
    }
    if (item != null) {
      return Compromise.ofItem(item);
    }
    return Compromise.of(
        Compromise.Kind.KEY, Objects.requireNonNull(key).versions(darc).get(0).id());
  }
}
