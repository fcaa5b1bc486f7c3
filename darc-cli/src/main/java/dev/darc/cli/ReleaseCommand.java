package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "release", description = "Makes one quarantined item readable again.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReleaseCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ITEM", description = "The item's id.")
  private String id;

  @Option(names = "--by", paramLabel = "NAME", required = true, description = "The operator.")
  private String operator;

  @Mixin private ReasonOption reason;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      if (!darc.incidents().release(id, operator, reason.text())) {
        return output.notFound("the journal holds no quarantined item " + Words.quote(id));
      }
    }
    output.line("released " + id + ". What was derived from it stays as it was");
    output.json(JsonObject.builder().put("released", id).build());
    return Status.SUCCESS;
  }
}
