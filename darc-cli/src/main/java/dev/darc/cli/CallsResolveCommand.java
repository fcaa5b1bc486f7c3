package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.decision.Settlement;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resolve", description = "Records what became of an unsettled call.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CallsResolveCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CALL", description = "The call's id.")
  private String id;

  @Option(
      names = "--as",
      paramLabel = "OUTCOME",
      required = true,
      description =
          "succeeded or failed, which keep the charge, or nothing-happened, which gives it back.")
  private String outcome;

  @Option(names = "--by", paramLabel = "NAME", required = true, description = "Who found out.")
  private String operator;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    Settlement how = settlement();
    try (Darc darc = journal.runtime()) {
      if (!darc.resolve(id, how, operator)) {
        return output.notFound("the journal holds no unsettled call " + Words.quote(id));
      }
    }
    output.line(
        "resolved %s: its cost %s"
            .formatted(id, how == Settlement.NOTHING_HAPPENED ? "is given back" : "stays charged"));
    output.json(JsonObject.builder().put("resolved", id).put("as", how.name()).build());
    return Status.SUCCESS;
  }

  private Settlement settlement() {
    try {
      return Settlement.valueOf(outcome.toUpperCase(Locale.ROOT).replace('-', '_'));
    } catch (IllegalArgumentException e) {
      throw new InputException("--as takes succeeded, failed or nothing-happened");
    }
  }
}
