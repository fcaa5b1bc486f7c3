package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.decision.UnsettledCall;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "Lists the calls that were admitted and never settled, oldest first.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CallsListCommand implements Callable<Integer> {
  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      converter = AgeConverter.class,
      description = "Leave out younger calls, which may still be running. Such as 15m.")
  private Duration olderThan = Duration.ZERO;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      List<UnsettledCall> calls = darc.unsettledCalls(olderThan);
      calls.forEach(call -> output.line(describe(call)));
      output.line(
          Words.count(calls.size(), "unsettled call")
              + (olderThan.isZero() && !calls.isEmpty() ? ", counting any that still run" : ""));
      output.json(
          JsonObject.builder().put("calls", JsonArray.of(calls, CallsListCommand::toJson)).build());
    }
    return Status.SUCCESS;
  }

  private static String describe(UnsettledCall call) {
    return "%s  %s  %s called %s for %s  %s"
        .formatted(
            call.id(),
            call.admitted(),
            call.agent(),
            call.tool(),
            call.principal(),
            Costs.describe(call.cost()));
  }

  private static Json toJson(UnsettledCall call) {
    return JsonObject.builder()
        .put("id", call.id())
        .put("grant", call.grant())
        .put("principal", call.principal())
        .put("agent", call.agent())
        .put("tool", call.tool())
        .put("admitted", call.admitted().toString())
        .put("cost", Costs.toJson(call.cost()))
        .build();
  }
}
