package dev.darc.contract;

import dev.darc.condition.Condition;
import dev.darc.footprint.Footprint;
import dev.darc.footprint.Region;
import dev.darc.internal.format.Field;
import dev.darc.json.Json;
import dev.darc.json.Pointer;
import dev.darc.label.Levels;
import dev.darc.tool.Effect;
import java.util.List;
import java.util.function.Consumer;

/** Reads a contract as policy files, tokens and the journal write it. */
record ContractReader(Levels levels, Condition.Language language) {
  /** The name of an approval rule that a file leaves unnamed. */
  static final String ASK_WHEN = "ask_when";

  Contract read(String name, Field json) {
    json.only(
        "goal",
        "expires_in",
        "budget",
        "ceiling",
        "max_depth",
        "max_effect",
        "allow",
        "forbid",
        "obligations",
        "transform",
        "revoke_when",
        "memory",
        "state");
    Contract.Builder terms = json.attempt(() -> Contract.named(name));
    json.ifPresent("goal", goal -> terms.goal(goal.string()));
    json.ifPresent("expires_in", lifetime -> terms.expiresIn(lifetime.duration()));
    json.ifPresent("budget", budget -> budget(budget, terms));
    json.ifPresent("ceiling", label -> terms.ceiling(label.nested(levels::read)));
    json.ifPresent("max_depth", depth -> terms.maxDepth(depth.count()));
    json.ifPresent("max_effect", effect -> terms.maxEffect(effect.string(Effect::parse)));
    json.forEachMemberOf("allow", tool -> allow(tool.orEmpty(), terms));
    json.forEachMemberOf("forbid", rule -> terms.forbid(prohibition(rule)));
    json.forEachMemberOf("obligations", rule -> terms.oblige(obligation(rule)));
    json.forEachMemberOf("transform", rule -> terms.transform(rule.name(), rule.string()));
    json.ifPresent("revoke_when", when -> revocation(when, terms));
    json.ifPresent(
        "memory", m -> terms.memory(region(m.only("read", "write"), "read"), region(m, "write")));
    json.ifPresent("state", state -> state(state, terms));
    return terms.build();
  }

  private static void budget(Field budget, Contract.Builder terms) {
    if (budget.json().equals(Json.of("inherit"))) {
      terms.inheritBudget();
    } else if (budget.json().kind() == Json.Kind.OBJECT) {
      budget.forEachMember(axis -> terms.budget(axis.name(), axis.number()));
    } else {
      throw budget.error("a budget is \"inherit\", or names each axis, as in {usd: 500}");
    }
  }

  private void allow(Field tool, Contract.Builder terms) {
    tool.only("args", "require", "after", "max_calls", "per", ASK_WHEN);
    Consumer<Rule> add = rule -> terms.allow(tool.name(), rule);
    terms.allow(tool.name());
    tool.forEachMemberOf("args", arg -> add.accept(LimitReader.read(arg.name(), arg)));
    tool.forEachMemberOf("require", rule -> add.accept(Rule.require(rule.name(), condition(rule))));
    tool.ifPresent("after", tools -> add.accept(new Rule.Prerequisite(tools.strings())));
    if (tool.has("per") || tool.has("max_calls")) {
      callLimits(tool).forEach(add);
    }
    tool.ifPresent(ASK_WHEN, ask -> approvals(ask).forEach(add));
  }

  private static List<Rule.CallLimit> callLimits(Field tool) {
    Field calls = tool.get("max_calls");
    return calls.json().kind() == Json.Kind.ARRAY && !tool.has("per")
        ? calls.items().stream().map(item -> callLimit(item.only("max_calls", "per"))).toList()
        : List.of(callLimit(tool));
  }

  private static Rule.CallLimit callLimit(Field json) {
    Rule.CallLimit limit = Rule.maxCalls(json.get("max_calls").count());
    return json.find("per").map(per -> per.attempt(() -> limit.per(per.duration()))).orElse(limit);
  }

  private List<Rule.Approval> approvals(Field ask) {
    if (ask.json().kind() != Json.Kind.OBJECT) {
      return List.of(Rule.askWhen(ASK_WHEN, condition(ask)));
    }
    return ask.members().stream().map(rule -> rule.attempt(() -> approval(rule))).toList();
  }

  private Rule.Approval approval(Field rule) {
    if (rule.json().kind() != Json.Kind.OBJECT) {
      throw rule.error(
          "an approval rule is an expression, or is named, as in {large: {when: \"args.amount > 100\", approvers: 2}}");
    }
    rule.only("when", "approvers");
    return Rule.askWhen(rule.name(), condition(rule.get("when")))
        .approvers(rule.find("approvers").map(Field::count).orElse(1));
  }

  private Prohibition prohibition(Field rule) {
    rule.only("tools", "when");
    if (rule.members().isEmpty()) {
      throw rule.error("a prohibition needs \"tools\", \"when\" or both");
    }
    return new Prohibition(
        rule.name(),
        rule.find("tools")
            .map(tools -> tools.strings(ToolPattern::new))
            .orElse(List.of(new ToolPattern("*"))),
        rule.find("when").map(this::condition).orElse(null));
  }

  private static Obligation obligation(Field rule) {
    rule.only("after", "call", "text");
    if (rule.has("text") && rule.members().size() > 1) {
      throw rule.error(
          "an obligation has either \"text\", or \"after\" and \"call\". Split it in two");
    }
    return rule.has("text")
        ? new Obligation.Prose(rule.name(), rule.get("text").string())
        : new Obligation.Duty(rule.name(), rule.get("after").string(), rule.get("call").string());
  }

  private static void revocation(Field when, Contract.Builder terms) {
    when.only("denials", "signals");
    when.ifPresent("denials", count -> terms.revokeAfterDenials(count.count()));
    when.ifPresent("signals", signals -> signals.strings().forEach(terms::revokeOnSignal));
  }

  private static void state(Field state, Contract.Builder terms) {
    state.only("read", "write", "source", "phases");
    Region read = region(state, "read");
    terms.state(
        new Footprint(
            read, region(state, "write"), state.has("source") ? region(state, "source") : read));
    state.ifPresent("phases", phases -> terms.phases(phases.strings().toArray(String[]::new)));
  }

  private static Region region(Field scope, String key) {
    return scope
        .find(key)
        .map(paths -> new Region(paths.strings(Pointer::parse)))
        .orElse(Region.NONE);
  }

  private Condition condition(Field field) {
    return field.nested(json -> Condition.fromJson(json, language));
  }
}
