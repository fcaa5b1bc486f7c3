package dev.darc.policy.internal.cel;

import dev.darc.condition.Condition;
import dev.darc.tool.Tool;

/** What a condition gives for the calls of one tool. */
public enum Forecast {
  ALWAYS_TRUE,
  ALWAYS_FALSE,
  ALWAYS_FAILS,
  DEPENDS;

  public static Forecast of(Condition condition, Tool<?> tool) {
    return Expression.of(condition).map(expression -> expression.forecast(tool)).orElse(DEPENDS);
  }
}
