package dev.darc.cli;

import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.memory.Item;
import java.util.Locale;

/** Versions of memory, as reports show them. */
final class Items {
  private Items() {}

  static String describe(Item item) {
    return "%s  %s of %s  %s  %s  by %s (%s)%s%s"
        .formatted(
            item.id(),
            item.key(),
            item.principal(),
            item.written(),
            item.label(),
            item.agent(),
            item.grant(),
            item.kind() == Item.Kind.VALUE ? "" : "  " + kind(item),
            item.quarantined() ? "  QUARANTINED" : "");
  }

  static Json toJson(Item item) {
    return JsonObject.builder()
        .put("id", item.id())
        .put("principal", item.principal())
        .put("key", item.key())
        .put("kind", kind(item))
        .put("label", item.label().toJson())
        .put("grant", item.grant())
        .put("agent", item.agent())
        .put("written", item.written().toString())
        .put("quarantined", Json.of(item.quarantined()))
        .build();
  }

  private static String kind(Item item) {
    return item.kind().name().toLowerCase(Locale.ROOT);
  }
}
