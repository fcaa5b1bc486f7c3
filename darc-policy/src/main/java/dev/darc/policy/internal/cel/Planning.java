package dev.darc.policy.internal.cel;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelContainer;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.DefaultTypeProvider;
import dev.cel.common.values.CelValueConverter;
import dev.cel.runtime.CelAsyncEvaluationOptions;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.Program;
import dev.cel.runtime.planner.ProgramPlanner;
import dev.darc.internal.text.Words;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns checked expressions into programs of CEL's planner.
 *
 * <p>The planner is put together here because {@code CelRuntimeFactory} always installs a converter
 * that walks the whole of each list and map that an expression touches, which would list every fact
 * and read every number. It also loads protobuf descriptors, which no condition needs.
 */
final class Planning {
  static final CelValueConverter CONVERTER =
      new CelValueConverter() {
        @Override
        protected Object mapContainer(Object value, Function<Object, Object> convert) {
          return value instanceof Values.View ? value : super.mapContainer(value, convert);
        }
      };

  private Planning() {}

  static Program plan(CelAbstractSyntaxTree checked, int iterations) {
    try {
      return ProgramPlanner.newPlanner(
              DefaultTypeProvider.getInstance(),
              (type, fields) -> Optional.empty(),
              Functions.dispatcherFor(functionsIn(checked)),
              CONVERTER,
              CelContainer.newBuilder().build(),
              Compilation.options().comprehensionMaxIterations(iterations).build(),
              ImmutableSet.of(),
              Functions.EQUALITY,
              CelAsyncEvaluationOptions.defaultOptions(),
              null)
          .plan(checked);
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(
          "the expression does not compile: " + Words.oneLine(String.valueOf(e.getMessage())), e);
    }
  }

  private static Set<String> functionsIn(CelAbstractSyntaxTree checked) {
    return CelNavigableAst.fromAst(checked)
        .getRoot()
        .allNodes()
        .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.CALL)
        .map(node -> node.expr().call().function())
        .collect(toSet());
  }
}
