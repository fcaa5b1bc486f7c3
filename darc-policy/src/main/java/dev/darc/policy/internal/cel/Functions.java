package dev.darc.policy.internal.cel;

import dev.cel.common.CelOptions;
import dev.cel.common.types.DefaultTypeProvider;
import dev.cel.extensions.CelStringRuntimeLibrary;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.DefaultDispatcher;
import dev.cel.runtime.InternalCelFunctionBinding;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.standard.AddOperator;
import dev.cel.runtime.standard.CelStandardFunction;
import dev.cel.runtime.standard.ContainsFunction;
import dev.cel.runtime.standard.EndsWithFunction;
import dev.cel.runtime.standard.EqualsOperator;
import dev.cel.runtime.standard.GreaterEqualsOperator;
import dev.cel.runtime.standard.GreaterOperator;
import dev.cel.runtime.standard.InOperator;
import dev.cel.runtime.standard.IndexOperator;
import dev.cel.runtime.standard.LessEqualsOperator;
import dev.cel.runtime.standard.LessOperator;
import dev.cel.runtime.standard.LogicalNotOperator;
import dev.cel.runtime.standard.MultiplyOperator;
import dev.cel.runtime.standard.NotEqualsOperator;
import dev.cel.runtime.standard.NotStrictlyFalseFunction;
import dev.cel.runtime.standard.SizeFunction;
import dev.cel.runtime.standard.StartsWithFunction;
import dev.cel.runtime.standard.SubtractOperator;
import dev.cel.runtime.standard.TypeFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code of CEL's functions. Linking all their overloads takes a cold JVM longer than the rest of
 * a load, so the common operators are linked singly, and the others only if one is used.
 */
final class Functions {
  private static final CelOptions OPTIONS = Compilation.options().build();

  static final RuntimeEquality EQUALITY = RuntimeEquality.create(RuntimeHelpers.create(), OPTIONS);

  /** The planner evaluates these itself. */
  private static final Set<String> BUILT_IN = Set.of("_&&_", "_||_", "_?_:_");

  private Functions() {}

  private static final class All {
    static final List<CelFunctionBinding> BINDINGS =
        Stream.of(
                CelStandardFunctions.newBuilder().build().newFunctionBindings(EQUALITY, OPTIONS),
                CelStringRuntimeLibrary.strings().newFunctionBindings(),
                TypeFunction.create()
                    .newFunctionBindings(
                        OPTIONS, EQUALITY, DefaultTypeProvider.getInstance(), Planning.CONVERTER))
            .flatMap(Collection::stream)
            .toList();

    static final DefaultDispatcher DISPATCHER = dispatcher(BINDINGS);
  }

  /** A dispatcher that has at least these functions. */
  static DefaultDispatcher dispatcherFor(Set<String> names) {
    List<CelFunctionBinding> bindings = new ArrayList<>();
    for (String name : names) {
      CelStandardFunction function = common(name);
      if (function != null) {
        bindings.addAll(function.newFunctionBindings(OPTIONS, EQUALITY));
      } else if (!BUILT_IN.contains(name)) {
        return All.DISPATCHER;
      }
    }
    return dispatcher(bindings);
  }

  /** The functions that are called by name, as operators are not. */
  static List<String> names() {
    return All.BINDINGS.stream()
        .map(Functions::nameOf)
        .filter(name -> name.chars().allMatch(Character::isLetter))
        .toList();
  }

  private static @Nullable CelStandardFunction common(String name) {
    return switch (name) {
      case "_==_" -> EqualsOperator.create();
      case "_!=_" -> NotEqualsOperator.create();
      case "_<_" -> LessOperator.create();
      case "_<=_" -> LessEqualsOperator.create();
      case "_>_" -> GreaterOperator.create();
      case "_>=_" -> GreaterEqualsOperator.create();
      case "_+_" -> AddOperator.create();
      case "_-_" -> SubtractOperator.create();
      case "_*_" -> MultiplyOperator.create();
      case "!_" -> LogicalNotOperator.create();
      case "_[_]" -> IndexOperator.create();
      case "@in" -> InOperator.create();
      case "@not_strictly_false" -> NotStrictlyFalseFunction.create();
      case "size" -> SizeFunction.create();
      case "startsWith" -> StartsWithFunction.create();
      case "endsWith" -> EndsWithFunction.create();
      case "contains" -> ContainsFunction.create();
      default -> null;
    };
  }

  private static DefaultDispatcher dispatcher(List<CelFunctionBinding> bindings) {
    DefaultDispatcher.Builder dispatcher = DefaultDispatcher.newBuilder();
    for (CelFunctionBinding function : bindings) {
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
