package dev.darc.policy.internal.cel;

import dev.cel.common.ast.CelExpr;
import dev.darc.contract.Rule;
import dev.darc.json.Json;
import dev.darc.json.Pointer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over an expression, which notes its use of the arguments and checks its patterns. */
final class ExpressionWalk {
  private final Set<String> named = new LinkedHashSet<>();
  private final Set<ArgumentUses.Comparison> comparisons = new LinkedHashSet<>();
  private final Set<Pointer> typeTested = new HashSet<>();
  private boolean readsUnnamed;

  /** The variables that stand for a part of the arguments. A macro may add one, or hide one. */
  private Map<String, Pointer> scope = Map.of("args", Pointer.ROOT);

  ArgumentUses over(CelExpr expression) {
    visit(expression);
    comparisons.removeIf(comparison -> typeTested.contains(comparison.path()));
    return new ArgumentUses(List.copyOf(named), readsUnnamed, List.copyOf(comparisons));
  }

  private void visit(CelExpr expr) {
    Optional<Pointer> path = pathOf(expr);
    if (path.isPresent() && path.get().segments().size() == 1) {
      named.add(path.get().segments().get(0));
      return;
    }
    switch (expr.getKind()) {
      case IDENT -> readsUnnamed |= path.filter(Pointer.ROOT::equals).isPresent();
      case SELECT -> visit(expr.select().operand());
      case CALL -> call(expr.call());
      case LIST -> expr.list().elements().forEach(this::visit);
      case MAP ->
          expr.map()
              .entries()
              .forEach(entry -> List.of(entry.key(), entry.value()).forEach(this::visit));
      case STRUCT -> expr.struct().entries().forEach(entry -> visit(entry.value()));
      case COMPREHENSION -> loop(expr.comprehension());
      case CONSTANT, NOT_SET -> {}
    }
  }

  private void call(CelExpr.CelCall call) {
    List<CelExpr> operands = call.args();
    switch (call.function()) {
      case "_==_", "_!=_" -> {
        compared(partOf(operands.get(0)), operands.get(1));
        compared(partOf(operands.get(1)), operands.get(0));
      }
      case "@in" -> membership(operands.get(0), operands.get(1));
      case "type" -> partOf(operands.get(0)).ifPresent(typeTested::add);
      case "matches" -> textOf(operands.get(operands.size() - 1)).ifPresent(Rule.item()::matches);
      default -> {}
    }
    call.target().ifPresent(this::visit);
    operands.forEach(this::visit);
  }

  private void membership(CelExpr item, CelExpr collection) {
    if (pathOf(collection).filter(Pointer.ROOT::equals).isPresent()) {
      textOf(item).ifPresent(named::add);
    }
    compared(partOf(collection).map(path -> path.child(ArgumentUses.ANY_ITEM)), item);
    if (collection.getKind() == CelExpr.ExprKind.Kind.LIST) {
      collection.list().elements().forEach(element -> compared(partOf(item), element));
    } else {
      compared(partOf(item), collection);
    }
  }

  private void compared(Optional<Pointer> part, CelExpr other) {
    Json.Kind against = literalKind(other);
    if (against != Json.Kind.NULL) {
      part.ifPresent(path -> comparisons.add(new ArgumentUses.Comparison(path, against)));
    }
  }

  private void loop(CelExpr.CelComprehension loop) {
    visit(loop.iterRange());
    Map<String, Pointer> outer = scope;
    Map<String, Pointer> inner = new HashMap<>(outer);
    inner.remove(loop.iterVar());
    partOf(loop.iterRange())
        .ifPresent(list -> inner.put(loop.iterVar(), list.child(ArgumentUses.ANY_ITEM)));
    scope = inner;
    visit(loop.loopStep());
    scope = outer;
  }

  private Optional<Pointer> partOf(CelExpr expr) {
    boolean isHas = expr.getKind() == CelExpr.ExprKind.Kind.SELECT && expr.select().testOnly();
    return pathOf(expr).filter(path -> !isHas && !path.equals(Pointer.ROOT));
  }

  private Optional<Pointer> pathOf(CelExpr expr) {
    return switch (expr.getKind()) {
      case IDENT -> Optional.ofNullable(scope.get(expr.ident().name()));
      case SELECT -> pathOf(expr.select().operand()).map(path -> path.child(expr.select().field()));
      case CALL ->
          expr.call().function().equals("_[_]") ? indexed(expr.call().args()) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<Pointer> indexed(List<CelExpr> operands) {
    CelExpr index = operands.get(1);
    return literalKind(index) == Json.Kind.NUMBER
        ? partOf(operands.get(0)).map(list -> list.child(ArgumentUses.ANY_ITEM))
        : textOf(index).flatMap(key -> pathOf(operands.get(0)).map(path -> path.child(key)));
  }

  private static Optional<String> textOf(CelExpr expr) {
    return literalKind(expr) == Json.Kind.STRING
        ? Optional.of(expr.constant().stringValue())
        : Optional.empty();
  }

  private static Json.@Nullable Kind literalKind(CelExpr expr) {
    if (expr.getKind() != CelExpr.ExprKind.Kind.CONSTANT) {
      return null;
    }
    return switch (expr.constant().getKind()) {
      case STRING_VALUE -> Json.Kind.STRING;
      case INT64_VALUE, UINT64_VALUE, DOUBLE_VALUE -> Json.Kind.NUMBER;
      case BOOLEAN_VALUE -> Json.Kind.BOOLEAN;
      case NULL_VALUE -> Json.Kind.NULL;
      default -> null;
    };
  }
}
