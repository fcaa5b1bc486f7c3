package dev.darc.internal.authority;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.darc.condition.Condition;
import dev.darc.internal.text.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the code of conditions, which the journal stores only by name or as text. */
public final class Conditions {
  private static final int COMPILED_KEPT = 10_000;

  private final Map<Condition, Condition.Check> named = new ConcurrentHashMap<>();
  private final Cache<String, Condition.Check> compiled =
      Caffeine.newBuilder().maximumSize(COMPILED_KEPT).executor(Runnable::run).build();
  private final Condition.@Nullable Language language;

  public Conditions(Condition.@Nullable Language language) {
    this.language = language;
  }

  /**
   * Learns a Java condition. A second piece of code under one name would be confused with the
   * first.
   */
  public void register(Condition condition) {
    if (condition.isExpression() || condition.check().isEmpty()) {
      return;
    }
    Condition.Check check = condition.check().get();
    if (!named.computeIfAbsent(condition, unused -> check).equals(check)) {
      throw new IllegalArgumentException(
          "this runtime already has other code for the condition "
              + Words.quote(condition.toString())
              + ". Conditions are stored by name, so give this one its own name, or build it once and pass what varies as a fact");
    }
  }

  /** The code to run. Throws if there is none. */
  public Condition.Check codeOf(Condition condition) {
    Condition.Check check = condition.check().orElseGet(() -> named.get(condition));
    if (check == null) {
      throw new IllegalStateException(
          "no condition named "
              + Words.quote(condition.toString())
              + " is registered. Pass it to Darc.Builder.condition");
    }
    return check;
  }

  /** Reads stored expressions without compiling them, so that replay runs no user code. */
  public Condition.Language deferred() {
    return expression -> call -> compile(expression).holds(call);
  }

  private Condition.Check compile(String expression) {
    if (language == null) {
      throw new IllegalStateException(
          "this runtime cannot evaluate stored expressions. Build it from its policy");
    }
    return compiled.get(expression, language::compile);
  }
}
