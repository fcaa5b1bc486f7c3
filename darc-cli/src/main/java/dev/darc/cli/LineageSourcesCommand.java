package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import dev.darc.memory.Trace;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "sources", description = "Lists all that an item's writer had been exposed to.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LineageSourcesCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ITEM", description = "The item's id.")
  private String id;

  @Mixin private JournalOptions journal;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Darc darc = journal.runtime()) {
      return output.report(() -> darc.lineage().sourcesOf(id), this::show);
    }
  }

  private void show(Trace trace) {
    output.section("Items", trace.items(), Items::describe);
    output.section("Grants", trace.grants(), Hops::describe);
    output.section("Tools", trace.tools(), tool -> tool);
    output.json(
        JsonObject.builder()
            .put("items", JsonArray.of(trace.items(), Items::toJson))
            .put("grants", JsonArray.of(trace.grants(), Hops::toJson))
            .put("tools", JsonArray.of(trace.tools(), Json::of))
            .build());
  }
}
