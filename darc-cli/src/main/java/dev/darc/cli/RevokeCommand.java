package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.identity.VerifyingKey;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "revoke", description = "Revokes a grant, an agent or a key, on every node.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RevokeCommand implements Callable<Integer> {
  static final class Target {
    @Option(names = "--grant", paramLabel = "ID", description = "A grant and its descendants.")
    @Nullable String grant;

    @Option(
        names = "--agent",
        paramLabel = "NAME",
        description = "Every grant of an agent, which gets no new one until it is reinstated.")
    @Nullable String agent;

    @Option(
        names = "--public-key",
        paramLabel = "PEM",
        description = "Every grant that rests on a key, for good.")
    @Nullable Path key;
  }

  @ArgGroup(multiplicity = "1")
  private Target target;

  @Mixin private ReasonOption reason;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      if (target.grant != null) {
        return darc.revoke(target.grant, reason.text())
            ? report("grant", target.grant, "with its descendants")
            : output.notFound("the journal holds no grant " + Words.quote(target.grant));
      }
      if (target.agent != null) {
        if (!darc.revokeAgent(target.agent, reason.text())) {
          output.warn(
              "the journal holds no grant of " + Words.quote(target.agent) + ". Check the name");
        }
        return report("agent", target.agent, "in every task, until it is reinstated");
      }
      VerifyingKey key = TextFile.parse(Objects.requireNonNull(target.key), VerifyingKey::fromPem);
      darc.revokeKey(key, reason.text());
      return report("key", key.id(), "with every grant that rests on it");
    }
  }

  private int report(String kind, String name, String extent) {
    output.line("revoked %s %s, %s".formatted(kind, name, extent));
    output.json(JsonObject.builder().put("revoked", kind).put("name", name).build());
    return Status.SUCCESS;
  }
}
