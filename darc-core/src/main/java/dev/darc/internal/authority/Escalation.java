package dev.darc.internal.authority;

import dev.darc.contract.Contract;
import dev.darc.contract.Limit;
import dev.darc.contract.Rule;
import dev.darc.contract.ToolPattern;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.footprint.Footprint;
import dev.darc.footprint.Region;
import dev.darc.internal.text.Words;
import dev.darc.label.Levels;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds where a child plainly asks for more than its parent has. This exists to give a clear
 * refusal. Safety rests on {@link Authority#narrow}, which grants no more either way.
 */
public record Escalation(Authority parent, Contract child, Levels levels) {
  public Optional<Denial> find() {
    return tools()
        .or(() -> regions("memory", child.memory(), parent.memory()))
        .or(() -> regions("state", child.state(), parent.state()))
        .or(this::sources)
        .or(this::budget)
        .or(this::ceiling)
        .or(this::depth)
        .or(this::effect)
        .or(this::limits);
  }

  static Denial denial(String term, Contract child, String asked) {
    String text = "contract " + Words.quote(child.name()) + " asks for " + asked;
    return new Denial(
        Reason.ESCALATION, term, text, "The " + text + ". Hand over no more than you hold.");
  }

  private Optional<Denial> tools() {
    for (ToolPattern tool : child.allowed().keySet()) {
      if (tool.isName() && !parent.tools().containsKey(tool.text())) {
        return asks(
            tool.text(), "the tool " + Words.quote(tool.text()) + ", which its parent lacks");
      }
    }
    return Optional.empty();
  }

  private Optional<Denial> regions(String term, Footprint asked, Footprint held) {
    return region(term, "read", asked.read(), held.read())
        .or(() -> region(term, "write", asked.write(), held.write()));
  }

  /** Sources that were left to default to the read region are cut to the parent's, not refused. */
  private Optional<Denial> sources() {
    Footprint asked = child.state();
    return asked.source().equals(asked.read())
        ? Optional.empty()
        : region("state", "source", asked.source(), parent.state().source());
  }

  private Optional<Denial> region(String term, String use, Region asked, Region held) {
    return asked.isEmpty()
        ? Optional.empty()
        : asked
            .firstOutside(held)
            .flatMap(
                path ->
                    asks(
                        term,
                        "the %s %s region %s, which its parent lacks"
                            .formatted(term, use, Words.quote(path.toString()))));
  }

  private Optional<Denial> budget() {
    for (Map.Entry<String, BigDecimal> axis : child.budget().entrySet()) {
      BigDecimal held = parent.limit(axis.getKey());
      if (axis.getValue().compareTo(held) > 0) {
        return above(
            axis.getKey(),
            "a budget in " + axis.getKey(),
            Words.amount(axis.getValue()),
            Words.amount(held));
      }
    }
    return Optional.empty();
  }

  private Optional<Denial> ceiling() {
    return child
        .ceiling()
        .map(levels::adopt)
        .filter(asked -> !asked.fits(parent.ceiling()))
        .flatMap(asked -> above("ceiling", "a ceiling", asked, parent.ceiling()));
  }

  private Optional<Denial> depth() {
    return child
        .maxDepth()
        .filter(asked -> asked > parent.maxDepth())
        .flatMap(asked -> above("max_depth", "a depth", asked, parent.maxDepth()));
  }

  private Optional<Denial> effect() {
    return child
        .maxEffect()
        .filter(asked -> asked.isStrongerThan(parent.maxEffect()))
        .flatMap(asked -> above("max_effect", "an effect", asked, parent.maxEffect()));
  }

  /** The child's entries for a tool are merged first, so a contract can be handed on unchanged. */
  private Optional<Denial> limits() {
    for (Map.Entry<String, List<Rule>> tool :
        new TreeMap<>(Authority.rulesByTool(child, parent.tools().keySet())).entrySet()) {
      if (!tool.getValue().isEmpty()) {
        ToolRules held = Objects.requireNonNull(parent.tools().get(tool.getKey()));
        Optional<Denial> looser =
            argumentLimits(tool.getValue(), held).or(() -> callLimits(tool.getValue(), held));
        if (looser.isPresent()) {
          return looser;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Denial> argumentLimits(List<Rule> rules, ToolRules held) {
    for (Limit asked : Limit.merge(ToolRules.only(Limit.class, rules))) {
      Optional<String> how = Limit.firstLooser(List.of(asked), held.limits());
      if (how.isPresent()) {
        return asks(asked.name(), "calls of " + held.tool().name() + " in which " + how.get());
      }
    }
    return Optional.empty();
  }

  private Optional<Denial> callLimits(List<Rule> rules, ToolRules held) {
    for (Quota asked : ToolRules.quotasOf(rules, held.tool().name(), 0)) {
      for (Quota quota : held.quotas()) {
        if (quota.key().equals(asked.key()) && asked.calls() > quota.calls()) {
          return above("max_calls", "a limit on " + held.tool().name(), asked, quota);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Denial> above(String term, String what, Object asked, Object held) {
    return asks(term, "%s of %s, and its parent's is %s".formatted(what, asked, held));
  }

  private Optional<Denial> asks(String term, String asked) {
    return Optional.of(denial(term, child, asked));
  }
}
