package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "reinstate",
    description = "Lifts the bar on an agent or a tool. Revoked grants stay revoked.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReinstateCommand implements Callable<Integer> {
  static final class Target {
    @Option(
        names = "--agent",
        paramLabel = "NAME",
        description = "An agent that was revoked or contained.")
    @Nullable String agent;

    @Option(names = "--tool", paramLabel = "NAME", description = "A tool that was contained.")
    @Nullable String tool;
  }

  @ArgGroup(multiplicity = "1")
  private Target target;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      if (target.agent != null) {
        return darc.reinstateAgent(target.agent)
            ? report("agent", target.agent)
            : notBarred("agent", target.agent);
      }
      String tool = Objects.requireNonNull(target.tool);
      return darc.reinstateTool(tool) ? report("tool", tool) : notBarred("tool", tool);
    }
  }

  private int notBarred(String kind, String name) {
    return output.notFound("no %s named %s is barred".formatted(kind, Words.quote(name)));
  }

  private int report(String kind, String name) {
    output.line("reinstated the %s %s".formatted(kind, name));
    output.json(JsonObject.builder().put("reinstated", kind).put("name", name).build());
    return Status.SUCCESS;
  }
}
