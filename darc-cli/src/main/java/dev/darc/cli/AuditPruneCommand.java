package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description = "Deletes the events of what was over by a time, with the chain intact.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditPruneCommand implements Callable<Integer> {
  @Option(
      names = "--before",
      paramLabel = "TIME",
      required = true,
      converter = TimeConverter.class,
      description = "A time, " + TimeConverter.FORMS + ".")
  private Instant before;

  @Mixin private Confirmation confirmation;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    confirmation.require("deletes the events of all that was over by " + before);
    try (Darc darc = journal.runtime()) {
      long streams = darc.prune(before);
      output.line("pruned " + Words.count(streams, "stream"));
      output.json(JsonObject.builder().put("pruned", streams).build());
    }
    return Status.SUCCESS;
  }
}
