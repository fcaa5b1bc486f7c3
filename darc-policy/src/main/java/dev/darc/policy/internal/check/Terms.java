package dev.darc.policy.internal.check;

import dev.darc.contract.Contract;
import dev.darc.contract.Limit;
import dev.darc.contract.Rule;
import dev.darc.contract.ToolPattern;
import dev.darc.tool.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A contract, with its patterns resolved against the declared tools. */
final class Terms {
  private final Contract contract;
  private final Map<String, ? extends Tool<?>> declared;
  private final Map<String, Tool<?>> allowed = new LinkedHashMap<>();
  private final Map<String, List<ToolPattern>> entries = new HashMap<>();

  Terms(Contract contract, Map<String, ? extends Tool<?>> declared) {
    this.contract = contract;
    this.declared = declared;
    for (ToolPattern pattern : contract.allowed().keySet()) {
      for (String name : pattern.among(declared.keySet())) {
        allowed.put(name, Objects.requireNonNull(declared.get(name)));
        entries.computeIfAbsent(name, unused -> new ArrayList<>()).add(pattern);
      }
    }
  }

  Contract contract() {
    return contract;
  }

  Map<String, ? extends Tool<?>> declared() {
    return declared;
  }

  Map<String, Tool<?>> allowed() {
    return allowed;
  }

  /** The entries under {@code allow} that match a tool. */
  List<ToolPattern> entriesOf(String tool) {
    return entries.getOrDefault(tool, List.of());
  }

  <T extends Rule> List<T> rulesOf(ToolPattern entry, Class<T> kind) {
    return contract.allowed().getOrDefault(entry, List.of()).stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }

  <T extends Rule> List<T> rulesOn(String tool, Class<T> kind) {
    return entriesOf(tool).stream().flatMap(entry -> rulesOf(entry, kind).stream()).toList();
  }

  /** One limit for each limited argument of a tool. */
  List<Limit> limitsOn(String tool) {
    return Limit.merge(rulesOn(tool, Limit.class));
  }

  /** Whether the contract makes sense only under a parent. Any other may still have one. */
  boolean needsParent() {
    return contract.inheritsBudget() || !contract.transformations().isEmpty();
  }

  /** Whether the other contract allows all the tools that this one names, as a parent must. */
  boolean couldDescendFrom(Terms other) {
    return !contract.name().equals(other.contract.name())
        && contract.allowed().keySet().stream()
            .filter(ToolPattern::isName)
            .allMatch(tool -> other.allowed.containsKey(tool.text()));
  }
}
