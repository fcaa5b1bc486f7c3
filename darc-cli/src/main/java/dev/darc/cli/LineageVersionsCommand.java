package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import dev.darc.memory.Item;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "versions", description = "Lists a key's versions, oldest first.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LineageVersionsCommand implements Callable<Integer> {
  @Mixin private MemoryKey key;
  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      return output.report(() -> key.versions(darc), this::show);
    }
  }

  private void show(List<Item> versions) {
    output.section("Versions", versions, Items::describe);
    output.json(JsonObject.builder().put("items", JsonArray.of(versions, Items::toJson)).build());
  }
}
