package dev.darc.contract;

import dev.darc.footprint.Footprint;
import dev.darc.internal.text.Durations;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes what {@link ContractReader} reads, leaving out what was omitted. */
final class ContractWriter {
  private ContractWriter() {}

  static JsonObject write(Contract terms) {
    return JsonObject.builder()
        .putIfPresent("goal", terms.goal().map(Json::of).orElse(null))
        .putIfPresent(
            "expires_in", terms.lifetime().map(Durations::format).map(Json::of).orElse(null))
        .putIfPresent(
            "budget",
            terms.inheritsBudget()
                ? Json.of("inherit")
                : unlessEmpty(JsonObject.of(terms.budget(), Json::of)))
        .putIfPresent("ceiling", terms.ceiling().map(Label::toJson).orElse(null))
        .putIfPresent("max_depth", terms.maxDepth().map(Json::of).orElse(null))
        .putIfPresent(
            "max_effect", terms.maxEffect().map(effect -> Json.of(effect.toString())).orElse(null))
        .putIfPresent(
            "allow",
            named(terms.allowed().entrySet(), e -> e.getKey().text(), e -> rules(e.getValue())))
        .putIfPresent(
            "forbid", named(terms.prohibitions(), Prohibition::name, ContractWriter::prohibition))
        .putIfPresent(
            "obligations", named(terms.obligations(), Obligation::name, ContractWriter::obligation))
        .putIfPresent("transform", unlessEmpty(JsonObject.of(terms.transformations(), Json::of)))
        .putIfPresent("revoke_when", revocation(terms))
        .putIfPresent("memory", unlessEmpty(regions(terms.memory()).build()))
        .putIfPresent("state", state(terms))
        .build();
  }

  private static Json rules(List<Rule> rules) {
    if (rules.isEmpty()) {
      return JsonObject.EMPTY;
    }
    List<String> after =
        RuleList.only(Rule.Prerequisite.class, rules).stream()
            .flatMap(p -> p.tools().stream())
            .toList();
    JsonObject.Builder json =
        JsonObject.builder()
            .putIfPresent(
                "args", named(RuleList.only(Limit.class, rules), Limit::name, Limit::toJson))
            .putIfPresent(
                "require",
                named(
                    RuleList.only(Rule.Requirement.class, rules),
                    Rule.Requirement::name,
                    r -> r.condition().toJson()))
            .putIfPresent("after", strings(after));
    List<Rule.CallLimit> limits = RuleList.only(Rule.CallLimit.class, rules);
    if (limits.size() == 1) {
      callLimit(limits.get(0)).forEach(json::put);
    } else if (!limits.isEmpty()) {
      json.put("max_calls", JsonArray.of(limits, ContractWriter::callLimit));
    }
    return json.putIfPresent(
            "ask_when",
            named(
                RuleList.only(Rule.Approval.class, rules),
                Rule.Approval::name,
                ContractWriter::approval))
        .build();
  }

  private static JsonObject callLimit(Rule.CallLimit limit) {
    return JsonObject.builder()
        .put("max_calls", limit.calls())
        .putIfPresent(
            "per", limit.window() == null ? null : Json.of(Durations.format(limit.window())))
        .build();
  }

  private static Json approval(Rule.Approval rule) {
    return JsonObject.builder()
        .put("when", rule.condition().toJson())
        .put("approvers", rule.quorum())
        .build();
  }

  private static Json prohibition(Prohibition rule) {
    return JsonObject.builder()
        .put("tools", JsonArray.of(rule.tools(), pattern -> Json.of(pattern.text())))
        .putIfPresent("when", rule.when() == null ? null : rule.when().toJson())
        .build();
  }

  private static Json obligation(Obligation obligation) {
    return obligation instanceof Obligation.Duty duty
        ? JsonObject.builder().put("after", duty.after()).put("call", duty.call()).build()
        : JsonObject.builder().put("text", ((Obligation.Prose) obligation).text()).build();
  }

  private static @Nullable Json revocation(Contract terms) {
    return unlessEmpty(
        JsonObject.builder()
            .putIfPresent("denials", terms.revokingDenials().map(Json::of).orElse(null))
            .putIfPresent("signals", strings(terms.revokingSignals()))
            .build());
  }

  private static @Nullable Json state(Contract terms) {
    Footprint state = terms.state();
    return unlessEmpty(
        regions(state)
            .putIfPresent(
                "source", state.source().equals(state.read()) ? null : state.source().toJson())
            .putIfPresent(
                "phases", terms.phases().map(names -> JsonArray.of(names, Json::of)).orElse(null))
            .build());
  }

  private static JsonObject.Builder regions(Footprint scope) {
    return JsonObject.builder()
        .putIfPresent("read", scope.read().isEmpty() ? null : scope.read().toJson())
        .putIfPresent("write", scope.write().isEmpty() ? null : scope.write().toJson());
  }

  private static <T> @Nullable Json named(
      Collection<T> items, Function<T, String> name, Function<T, Json> value) {
    JsonObject.Builder json = JsonObject.builder();
    items.forEach(item -> json.put(name.apply(item), value.apply(item)));
    return unlessEmpty(json.build());
  }

  private static @Nullable Json strings(List<String> strings) {
    return strings.isEmpty() ? null : JsonArray.of(strings, Json::of);
  }

  private static @Nullable Json unlessEmpty(JsonObject object) {
    return object.size() == 0 ? null : object;
  }
}
