package dev.darc.cli;

import dev.darc.incident.Compromise;
import dev.darc.incident.Containment;
import dev.darc.incident.Containment.ExternalEffect;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import java.util.Locale;

/** What a containment did, or would do. */
record ContainmentReport(Compromise compromise, Containment result, Run run) {
  /** Whether the containment was carried out. */
  enum Run {
    REAL,
    DRY
  }

  void showOn(Output output) {
    output.line(
        "%s %s (%s)"
            .formatted(
                run == Run.DRY ? "Dry run: nothing has changed. This would contain" : "Contained",
                compromise,
                mode()));
    output.section("Quarantined items", result.quarantined(), Items::describe);
    output.section("Revoked grants", result.revoked(), Hops::describe);
    output.section("Exposed grants, untrusted but not revoked", result.exposed(), Hops::describe);
    output.section(
        "External effects, which are not undone", result.effects(), ContainmentReport::describe);
    if (!result.tasksWithUnlistedEffects().isEmpty()) {
      output.section(
          "Tasks that may have had more effects", result.tasksWithUnlistedEffects(), task -> task);
    }
    output.json(
        JsonObject.builder()
            .put("compromise", compromise.toString())
            .put("mode", mode())
            .put("dry_run", Json.of(run == Run.DRY))
            .put("quarantined", JsonArray.of(result.quarantined(), Items::toJson))
            .put("revoked", JsonArray.of(result.revoked(), Hops::toJson))
            .put("exposed", JsonArray.of(result.exposed(), Hops::toJson))
            .put("effects", JsonArray.of(result.effects(), ContainmentReport::toJson))
            .put(
                "tasks_with_unlisted_effects",
                JsonArray.of(result.tasksWithUnlistedEffects(), Json::of))
            .build());
    if (result.quarantined().isEmpty()
        && result.revoked().isEmpty()
        && result.exposed().isEmpty()) {
      output.warn("this touches no grant and no item. Check the name, and --since");
    }
  }

  private String mode() {
    return compromise.isMinimal() ? "minimal" : "conservative";
  }

  private static String describe(ExternalEffect call) {
    return "%s  %s  %s called %s  %s  %s"
        .formatted(
            call.call(),
            call.time(),
            call.agent(),
            call.tool(),
            effect(call),
            Costs.describe(call.cost()));
  }

  private static Json toJson(ExternalEffect call) {
    return JsonObject.builder()
        .put("call", call.call())
        .put("agent", call.agent())
        .put("tool", call.tool())
        .put("effect", effect(call))
        .put("time", call.time().toString())
        .put("cost", Costs.toJson(call.cost()))
        .build();
  }

  private static String effect(ExternalEffect call) {
    return call.effect().name().toLowerCase(Locale.ROOT);
  }
}
