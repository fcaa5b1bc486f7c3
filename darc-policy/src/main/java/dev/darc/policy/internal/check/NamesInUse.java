package dev.darc.policy.internal.check;

import dev.darc.contract.Contract;
import dev.darc.contract.ToolPattern;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonException;
import dev.darc.json.Pointer;
import dev.darc.tool.Tool;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a contract that names a tool or an argument that does not exist. */
public final class NamesInUse {
  private NamesInUse() {}

  /**
   * Checks the names in a contract's terms and in its expressions.
   *
   * @param written the contract as its file has it
   * @throws JsonException that points to the name, and offers the nearest
   */
  public static void check(Contract contract, Json written, Map<String, ? extends Tool<?>> tools) {
    try {
      contract.checkNames(
          tools.keySet(),
          name -> Optional.ofNullable(tools.get(name)).flatMap(Tool::argumentNames));
    } catch (JsonException e) {
      throw new JsonException(
          itemToBlame(e.at(), written, tools.keySet()), String.valueOf(e.getMessage()), e);
    }
    List<Clause> clauses = Clause.in(contract);
    if (!clauses.isEmpty()) {
      Terms terms = new Terms(contract, tools);
      for (Clause clause : clauses) {
        clause
            .uses()
            .ifPresent(uses -> uses.named().forEach(name -> argument(terms, clause, name)));
      }
    }
  }

  /** A list of tools may run over many lines. */
  private static Pointer itemToBlame(Pointer at, Json written, Set<String> tools) {
    List<Json> items = at.find(written) instanceof JsonArray list ? list.asList() : List.of();
    return IntStream.range(0, items.size())
        .filter(i -> new ToolPattern(items.get(i).asString()).isName())
        .filter(i -> !tools.contains(items.get(i).asString()))
        .mapToObj(i -> at.child(String.valueOf(i)))
        .findFirst()
        .orElse(at);
  }

  /**
   * It is enough that one tool can take the argument. A tool that the contract does not allow
   * counts only if its schema names it, so that one without a schema excuses no misspelling.
   */
  private static void argument(Terms terms, Clause clause, String name) {
    List<Tool<?>> judged = clause.among(terms.allowed());
    List<Tool<?>> covered = clause.among(terms.declared());
    List<Tool<?>> relevant = judged.isEmpty() ? covered : judged;
    Set<String> known = new HashSet<>();
    covered.forEach(tool -> tool.argumentNames().ifPresent(known::addAll));
    if (relevant.isEmpty()
        || known.contains(name)
        || relevant.stream().anyMatch(tool -> tool.argumentNames().isEmpty())) {
      return;
    }
    throw new JsonException(
        clause.at(),
        "%s of contract %s reads %s, which is not an argument of %s. %s"
            .formatted(
                clause.phrase(),
                Words.quote(terms.contract().name()),
                Words.quote(name),
                Words.list(relevant),
                Words.suggest(name, known)),
        null);
  }
}
