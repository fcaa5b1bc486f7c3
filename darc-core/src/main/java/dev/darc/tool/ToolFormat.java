package dev.darc.tool;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.label.Levels;
import java.util.List;
import java.util.Set;

/** A tool as policy files and the journal write it. */
final class ToolFormat {
  private ToolFormat() {}

  static Tool<JsonObject> read(String name, Field json, Levels levels) {
    json.only(
        "effect",
        "cost",
        "schema",
        "classification",
        "returns",
        "accepts",
        "untrusted",
        "safe_when_untrusted",
        "idempotent",
        "integration",
        "action");
    for (String key : List.of("returns", "accepts")) {
      if (json.has("classification") && json.has(key)) {
        throw json.get(key)
            .error(
                "\"classification\" already sets \""
                    + key
                    + "\". Use \"returns\" and \"accepts\" instead");
      }
    }
    Tool<JsonObject> tool = json.attempt(() -> Tool.named(name));
    for (Field key : json.members()) {
      Tool<JsonObject> before = tool;
      tool = key.attempt(() -> declare(before, key, levels));
    }
    Set<String> arguments = tool.argumentNames().orElse(null);
    for (Cost cost : tool.costs()) {
      if (arguments != null
          && cost instanceof Cost.FromArgument from
          && !arguments.contains(from.argument())) {
        throw json.get("cost")
            .get(cost.axis())
            .error(
                "the schema of %s has no argument %s. %s"
                    .formatted(
                        name,
                        Words.quote(from.argument()),
                        Words.suggest(from.argument(), arguments)));
      }
    }
    return tool;
  }

  private static Tool<JsonObject> declare(Tool<JsonObject> tool, Field key, Levels levels) {
    return switch (key.name()) {
      case "effect" -> tool.effect(key.string(Effect::parse));
      case "cost" -> costs(tool, key);
      case "schema" -> key.nested(tool::schema);
      case "classification" -> tool.classification(key.nested(levels::read));
      case "returns" -> tool.returns(key.nested(levels::read));
      case "accepts" -> tool.accepts(key.nested(levels::read));
      case "untrusted" -> key.bool() ? tool.untrusted() : tool;
      case "safe_when_untrusted" -> key.bool() ? tool.safeWhenUntrusted() : tool;
      case "idempotent" -> key.bool() ? tool.idempotent() : tool;
      case "integration" -> tool.integration(key.string());
      case "action" -> tool.action(key.string());
      default -> throw new AssertionError(key.name());
    };
  }

  private static Tool<JsonObject> costs(Tool<JsonObject> tool, Field costs) {
    for (Field cost : costs.members()) {
      Tool<JsonObject> before = tool;
      tool =
          cost.attempt(
              () ->
                  cost.json().kind() == Json.Kind.STRING
                      ? before.costs(cost.name(), cost.string())
                      : before.costs(cost.name(), cost.number()));
    }
    return tool;
  }

  static JsonObject write(Declared tool) {
    JsonObject.Builder json = JsonObject.builder();
    if (tool.effect != Effect.IRREVERSIBLE) {
      json.put("effect", tool.effect.toString());
    }
    if (!tool.costs.isEmpty()) {
      JsonObject.Builder costs = JsonObject.builder();
      tool.costs.forEach(cost -> costs.put(cost.axis(), write(cost)));
      json.put("cost", costs.build());
    }
    return json.putIfPresent("returns", tool.returns == null ? null : tool.returns.toJson())
        .putIfPresent("accepts", tool.accepts == null ? null : tool.accepts.toJson())
        .putIfPresent("untrusted", tool.untrusted ? Json.of(true) : null)
        .putIfPresent("safe_when_untrusted", tool.safeWhenUntrusted ? Json.of(true) : null)
        .putIfPresent("idempotent", tool.idempotent ? Json.of(true) : null)
        .putIfPresent("integration", tool.integration == null ? null : Json.of(tool.integration))
        .putIfPresent("action", tool.action == null ? null : Json.of(tool.action))
        .build();
  }

  private static Json write(Cost cost) {
    return cost instanceof Cost.Fixed fixed
        ? Json.of(fixed.amount())
        : Json.of(((Cost.FromArgument) cost).pointer().toString());
  }
}
