package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "erase",
    description = "Ends a principal's tasks and erases their payloads, with the chain intact.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AuditEraseCommand implements Callable<Integer> {
  @Option(
      names = "--principal",
      paramLabel = "NAME",
      required = true,
      description = "Whom to erase.")
  private String principal;

  @Mixin private Confirmation confirmation;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    confirmation.require("ends the tasks of " + Words.quote(principal) + " and erases their data");
    try (Darc darc = journal.runtime()) {
      long streams = darc.principal(principal).erase();
      if (streams == 0) {
        return output.notFound("the journal holds nothing of " + Words.quote(principal));
      }
      output.line("erased " + Words.count(streams, "stream"));
      output.json(JsonObject.builder().put("erased", streams).build());
    }
    return Status.SUCCESS;
  }
}
