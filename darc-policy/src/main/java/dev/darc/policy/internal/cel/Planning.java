package dev.darc.policy.internal.cel;

import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelContainer;
import dev.cel.common.CelOptions;
import dev.cel.common.types.DefaultTypeProvider;
import dev.cel.common.values.CelValueConverter;
import dev.cel.extensions.CelStringRuntimeLibrary;
import dev.cel.runtime.CelAsyncEvaluationOptions;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.DefaultDispatcher;
import dev.cel.runtime.InternalCelFunctionBinding;
import dev.cel.runtime.Program;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.planner.ProgramPlanner;
import dev.cel.runtime.standard.TypeFunction;
import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns checked expressions into programs of CEL's planner.
 *
 * <p>The planner is put together here because {@code CelRuntimeFactory} always installs a converter
 * that walks the whole of each list and map that an expression touches, which would list every fact
 * and read every number. It also loads protobuf descriptors, which no condition needs.
 */
final class Planning {
  private static final CelOptions OPTIONS = Compilation.options().build();
  private static final RuntimeEquality EQUALITY =
      RuntimeEquality.create(RuntimeHelpers.create(), OPTIONS);

  private static final CelValueConverter CONVERTER =
      new CelValueConverter() {
        @Override
        protected Object mapContainer(Object value, Function<Object, Object> convert) {
          return value instanceof Values.View ? value : super.mapContainer(value, convert);
        }
      };

  private static final List<CelFunctionBinding> FUNCTIONS = functions();
  private static final DefaultDispatcher DISPATCHER = dispatcher();

  private Planning() {}

  static Program plan(CelAbstractSyntaxTree checked, int iterations) {
    try {
      return ProgramPlanner.newPlanner(
              DefaultTypeProvider.getInstance(),
              (type, fields) -> Optional.empty(),
              DISPATCHER,
              CONVERTER,
              CelContainer.newBuilder().build(),
              Compilation.options().comprehensionMaxIterations(iterations).build(),
              ImmutableSet.of(),
              EQUALITY,
              CelAsyncEvaluationOptions.defaultOptions(),
              null)
          .plan(checked);
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(
          "the expression does not compile: " + Words.oneLine(String.valueOf(e.getMessage())), e);
    }
  }

  /** The functions that are called by name, as operators are not. */
  static List<String> functionNames() {
    return FUNCTIONS.stream()
        .map(Planning::nameOf)
        .filter(name -> name.chars().allMatch(Character::isLetter))
        .toList();
  }

  private static List<CelFunctionBinding> functions() {
    List<CelFunctionBinding> all = new ArrayList<>();
    all.addAll(CelStandardFunctions.newBuilder().build().newFunctionBindings(EQUALITY, OPTIONS));
    all.addAll(CelStringRuntimeLibrary.strings().newFunctionBindings());
    all.addAll(
        TypeFunction.create()
            .newFunctionBindings(OPTIONS, EQUALITY, DefaultTypeProvider.getInstance(), CONVERTER));
    return List.copyOf(all);
  }

  private static DefaultDispatcher dispatcher() {
    DefaultDispatcher.Builder dispatcher = DefaultDispatcher.newBuilder();
    for (CelFunctionBinding function : FUNCTIONS) {
      dispatcher.addOverload(
          nameOf(function),
          function.getOverloadId(),
          function.getArgTypes(),
          function.isStrict(),
          function.getDefinition());
    }
    return dispatcher.build();
  }

  private static String nameOf(CelFunctionBinding function) {
    return function instanceof InternalCelFunctionBinding named
        ? named.getFunctionName()
        : function.getOverloadId();
  }
}
