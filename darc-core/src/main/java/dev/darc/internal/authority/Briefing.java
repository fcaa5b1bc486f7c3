package dev.darc.internal.authority;

import dev.darc.condition.Condition;
import dev.darc.contract.Obligation;
import dev.darc.contract.Prohibition;
import dev.darc.footprint.Footprint;
import dev.darc.internal.text.Words;
import dev.darc.tool.Cost;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * All the terms in force, as text for an agent's prompt.
 *
 * @param left what can still be spent on each axis
 */
public record Briefing(
    String agent, Authority terms, Instant expires, Map<String, BigDecimal> left) {
  public String render() {
    StringBuilder text = new StringBuilder();
    text.append("You are ")
        .append(agent)
        .append(", acting under the contract ")
        .append(Words.quote(terms.contract().name()))
        .append(" until ")
        .append(expires)
        .append(".\n");
    section(
        text,
        "Goals, from the first grant to yours",
        terms.chain().stream()
            .flatMap(link -> link.contract().goal().stream())
            .distinct()
            .toList());
    List<String> tools = terms.usableTools().stream().map(this::tool).toList();
    section(text, "Tools that you may call", tools.isEmpty() ? List.of("none") : tools);
    section(
        text,
        "Forbidden",
        terms.chain().stream()
            .flatMap(link -> link.contract().prohibitions().stream())
            .map(Briefing::prohibition)
            .distinct()
            .toList());
    section(
        text,
        "Obligations",
        terms.obligations().stream().map(this::obligation).distinct().toList());
    section(
        text,
        "Budget left, shared with the rest of the task",
        left.entrySet().stream()
            .map(axis -> Words.amount(axis.getValue()) + " " + axis.getKey())
            .toList());
    section(text, "Data", data());
    section(text, "Delegation and revocation", standing());
    return text.toString();
  }

  private static void section(StringBuilder text, String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      text.append('\n').append(heading).append(":\n");
      lines.forEach(line -> text.append("- ").append(line).append('\n'));
    }
  }

  private String tool(String name) {
    ToolRules rules = Objects.requireNonNull(terms.tools().get(name));
    List<String> lines = new ArrayList<>(List.of(name));
    rules.limits().forEach(limit -> lines.add(Words.quote(limit.name()) + " must be " + limit));
    rules
        .requirements()
        .forEach(rule -> lines.add("requires " + named(rule.name(), rule.condition())));
    rules.prerequisites().forEach(tool -> lines.add("only after " + tool + " has succeeded"));
    rules.quotas().forEach(quota -> lines.add("at most " + quota));
    rules
        .approvals()
        .forEach(
            rule ->
                lines.add(
                    "needs a person's approval under " + named(rule.name(), rule.condition())));
    rules
        .tool()
        .declaration()
        .costs()
        .forEach(cost -> lines.add("costs " + amount(cost) + " " + cost.axis()));
    return String.join("\n  - ", lines.stream().distinct().toList());
  }

  private static String amount(Cost cost) {
    return cost instanceof Cost.Fixed fixed
        ? Words.amount(fixed.amount())
        : "its " + ((Cost.FromArgument) cost).pointer() + " in";
  }

  private static String prohibition(Prohibition rule) {
    String tools = rule.tools().toString().equals("[*]") ? "any tool" : Words.list(rule.tools());
    return rule.name() + ": calling " + tools + (rule.when() == null ? "" : " when " + rule.when());
  }

  private String obligation(InForce inForce) {
    if (inForce.obligation() instanceof Obligation.Duty duty) {
      return "%s: after %s succeeds, %s must succeed before %s can finish"
          .formatted(
              duty.name(),
              duty.after(),
              duty.call(),
              inForce.depth() == terms.depth() ? "you" : "the agent that set this");
    }
    return inForce.obligation().name() + ": " + ((Obligation.Prose) inForce.obligation()).text();
  }

  private List<String> data() {
    List<String> lines = new ArrayList<>(List.of("You may see data up to " + terms.ceiling()));
    scope("Memory", terms.memory(), lines);
    scope("Shared state", terms.state(), lines);
    if (!terms.state().source().equals(terms.state().read())) {
      lines.add("Shared state: copy, move or test only " + terms.state().source());
    }
    if (terms.phases() != null) {
      lines.add("Shared state: change it only in the phases " + Words.list(terms.phases()));
    }
    return lines;
  }

  private static void scope(String what, Footprint scope, List<String> lines) {
    if (!scope.equals(Footprint.NONE)) {
      lines.add(what + ": read " + scope.read() + "; write " + scope.write());
    }
  }

  private List<String> standing() {
    int hops = terms.maxDepth() - terms.depth();
    List<String> lines = new ArrayList<>();
    lines.add(
        hops <= 0
            ? "You may not delegate"
            : "You may delegate part of this, " + Words.count(hops, "more level") + " deep");
    if (terms.revokingDenials() != Authority.NEVER) {
      lines.add("You are revoked after " + Words.count(terms.revokingDenials(), "denied call"));
    }
    terms.chain().stream()
        .flatMap(link -> link.contract().revokingSignals().stream())
        .distinct()
        .forEach(signal -> lines.add("You are revoked on the signal " + signal));
    return lines;
  }

  /** A rule's name, with its expression if it has one. */
  public static String named(String rule, Condition condition) {
    return condition.isExpression()
        ? rule + " (" + condition.toString().strip().replaceAll("\\s*\\R\\s*", " ") + ")"
        : rule;
  }
}
