package dev.darc.internal.authority;

import dev.darc.contract.Limit;
import dev.darc.contract.Prohibition;
import dev.darc.contract.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Everything that a chain of contracts says about one tool, ancestors first.
 *
 * @param limits one for each argument, merged, so that checking does not slow with depth
 * @param declaredLimits the same limits unmerged, to find the first to blame
 */
public record ToolRules(
    PinnedTool tool,
    List<Prohibition> prohibitions,
    List<Limit> limits,
    List<DeclaredLimit> declaredLimits,
    List<Rule.Requirement> requirements,
    List<String> prerequisites,
    List<Quota> quotas,
    List<Rule.Approval> approvals) {

  static ToolRules unrestricted(PinnedTool tool) {
    return new ToolRules(
        tool, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** Whether checking a call runs code that the app wrote. */
  public boolean runsUserCode() {
    return !requirements.isEmpty() || !approvals.isEmpty() || !prohibitions.isEmpty();
  }

  /** These rules and more. Nothing is ever taken away, which is what makes delegation safe. */
  ToolRules and(List<Rule> rules, List<Prohibition> forbidden, String contract, int depth) {
    if (rules.isEmpty() && forbidden.isEmpty()) {
      return this;
    }
    List<Limit> added = only(Limit.class, rules);
    List<String> after = new ArrayList<>(0);
    only(Rule.Prerequisite.class, rules).forEach(rule -> after.addAll(rule.tools()));
    return new ToolRules(
        tool,
        union(prohibitions, forbidden),
        added.isEmpty() ? limits : Limit.merge(concat(limits, added)),
        DeclaredLimit.of(declaredLimits, added, contract),
        union(requirements, only(Rule.Requirement.class, rules)),
        union(prerequisites, after),
        concat(quotas, quotasOf(rules, tool.name(), depth)),
        union(approvals, only(Rule.Approval.class, rules)));
  }

  /**
   * Tools with equal limits use one copy of them, so that a wide policy stays in the processor's
   * cache.
   */
  ToolRules sharingLimits(Map<List<Limit>, List<Limit>> distinct) {
    return new ToolRules(
        tool,
        prohibitions,
        distinct.computeIfAbsent(limits, own -> own),
        declaredLimits,
        requirements,
        prerequisites,
        quotas,
        approvals);
  }

  /** The tightest call limit for each window. */
  static List<Quota> quotasOf(List<Rule> rules, String tool, int depth) {
    Map<String, Quota> byWindow = new LinkedHashMap<>();
    for (Rule.CallLimit limit : only(Rule.CallLimit.class, rules)) {
      Quota quota = Quota.of(depth, tool, limit);
      byWindow.merge(quota.key(), quota, (a, b) -> a.calls() <= b.calls() ? a : b);
    }
    return List.copyOf(byWindow.values());
  }

  static <T extends Rule> List<T> only(Class<T> kind, List<Rule> rules) {
    List<T> found = new ArrayList<>(0);
    for (Rule rule : rules) {
      if (kind.isInstance(rule)) {
        found.add(kind.cast(rule));
      }
    }
    return found;
  }

  static <T> List<T> union(List<T> first, List<T> second) {
    if (second.isEmpty()) {
      return first;
    }
    Set<T> both = new LinkedHashSet<>(first);
    both.addAll(second);
    return List.copyOf(both);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    if (second.isEmpty()) {
      return first;
    }
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return List.copyOf(both);
  }
}
