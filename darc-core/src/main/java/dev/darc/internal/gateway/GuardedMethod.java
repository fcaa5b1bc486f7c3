package dev.darc.internal.gateway;

import dev.darc.condition.Facts;
import dev.darc.decision.DeniedException;
import dev.darc.internal.authority.ToolRegistry;
import dev.darc.internal.ledger.Handle;
import dev.darc.internal.text.Words;
import dev.darc.tool.Tool;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One method of a guarded interface. Its parameters, by name, are the tool's arguments. */
public record GuardedMethod(Method method, List<String> parameters, Guard<Object> guard) {
  /** Guards every method of an interface, so that none is a way round. */
  public static Map<Method, GuardedMethod> of(
      Class<?> type, List<Tool<?>> declared, Gateway gateway, ToolRegistry registry) {
    if (!type.isInterface()) {
      throw new IllegalArgumentException(
          type.getName() + " is not an interface. Guard its functions one by one instead");
    }
    Map<String, Tool<?>> given = new HashMap<>();
    declared.forEach(tool -> given.put(tool.name(), tool));
    Map<Method, GuardedMethod> methods = new HashMap<>();
    Set<String> names = new HashSet<>();
    for (Method method : type.getMethods()) {
      if (Modifier.isStatic(method.getModifiers()) || isOfObject(method)) {
        continue;
      }
      Tool<?> tool = declarationOf(method, given, registry);
      if (!names.add(tool.name())) {
        throw new IllegalArgumentException(
            type.getName()
                + " has two methods named "
                + method.getName()
                + ". A tool needs a name of its own");
      }
      method.setAccessible(true);
      methods.put(
          method,
          new GuardedMethod(
              method, parametersOf(method, tool), new Guard<>(gateway, tool.input(Object.class))));
    }
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        throw new IllegalArgumentException(
            type.getName()
                + " has no method for the tool "
                + Words.quote(name)
                + ". "
                + Words.suggest(name, names));
      }
    }
    methods
        .values()
        .forEach(
            each -> registry.declare(each.guard.tool(), Optional.of(Set.copyOf(each.parameters))));
    return Map.copyOf(methods);
  }

  /** Calls the target if the call is allowed, and otherwise throws. */
  @SuppressWarnings("FutureReturnValueIgnored") // The proxy's caller gets the future.
  public @Nullable Object invoke(
      @Nullable Handle handle,
      Guard.@Nullable Pass within,
      Facts facts,
      Guard.Body<Object, @Nullable Object, Throwable> target,
      @Nullable Object[] values)
      throws Throwable {
    Map<String, Object> args = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value != null) {
        args.put(parameters.get(i), value);
      }
    }
    var outcome =
        guard.<@Nullable Object, Throwable>call(
            new Guard.Attempt<>(handle, within, guard.binder().fromValue(args), facts, 0), target);
    try {
      return outcome.orElseThrow();
    } catch (DeniedException e) {
      if (method.getReturnType() == CompletionStage.class
          || method.getReturnType() == CompletableFuture.class) {
        return CompletableFuture.failedFuture(e);
      }
      throw e;
    }
  }

  public @Nullable Object invokeOn(Object target, @Nullable Object[] values) throws Throwable {
    try {
      return method.invoke(target, values);
    } catch (InvocationTargetException e) {
      throw e.getCause() == null ? e : e.getCause();
    }
  }

  /**
   * A method {@code sendReceipt} is the tool of that name or, if one is declared, {@code
   * send_receipt}.
   */
  private static Tool<?> declarationOf(
      Method method, Map<String, Tool<?>> given, ToolRegistry registry) {
    List<String> names =
        List.of(
            method.getName(),
            method.getName().replaceAll("([a-z0-9])([A-Z])", "$1_$2").toLowerCase(Locale.ROOT));
    return Stream.<Tool<?>>concat(
            names.stream().filter(given::containsKey).map(given::get),
            names.stream().flatMap(name -> registry.find(name).stream()))
        .findFirst()
        .orElseGet(() -> Tool.named(method.getName()));
  }

  private static List<String> parametersOf(Method method, Tool<?> tool) {
    List<String> names = tool.parameterNames();
    if (names.isEmpty() && Stream.of(method.getParameters()).allMatch(Parameter::isNamePresent)) {
      return Stream.of(method.getParameters()).map(Parameter::getName).toList();
    }
    if (Set.copyOf(names).size() != method.getParameterCount()
        || names.size() != method.getParameterCount()) {
      throw new IllegalArgumentException(
          "%s needs a different name for each of its %s. Compile it with -parameters, or declare Tool.named(%s).parameters(...)"
              .formatted(
                  method.getName(),
                  Words.count(method.getParameterCount(), "parameter"),
                  Words.quote(tool.name())));
    }
    return names;
  }

  private static boolean isOfObject(Method method) {
    return switch (method.getName()) {
      case "toString", "hashCode" -> method.getParameterCount() == 0;
      case "equals" -> List.of(method.getParameterTypes()).equals(List.of(Object.class));
      default -> false;
    };
  }
}
