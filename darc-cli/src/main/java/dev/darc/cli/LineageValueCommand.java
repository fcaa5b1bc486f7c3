package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "value",
    description = "Prints an item's value, whatever its label, and even if it is quarantined.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LineageValueCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ITEM", description = "The item's id.")
  private String id;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      Optional<Json> value = darc.lineage().valueOf(id);
      if (value.isEmpty()) {
        return output.notFound("the journal holds no value for the item " + Words.quote(id));
      }
      output.line(value.get().toString());
      output.json(JsonObject.builder().put("id", id).put("value", value.get()).build());
    }
    return Status.SUCCESS;
  }
}
