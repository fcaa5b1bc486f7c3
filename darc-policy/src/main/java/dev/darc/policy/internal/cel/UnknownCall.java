package dev.darc.policy.internal.cel;

import dev.darc.condition.Call;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.tool.Tool;
import java.time.Instant;
import java.util.Collections;

/**
 * A call of which only the tool is known. Asking it anything else is an error, and CEL gets past an
 * error only where no value could change the result, as in {@code x || true}. So a result for this
 * call is the result for every call.
 */
final class UnknownCall implements Call {
  private final Tool<?> tool;
  private final ArgumentUses uses;
  private boolean asked;

  UnknownCall(Tool<?> tool, ArgumentUses uses) {
    this.tool = tool;
    this.uses = uses;
  }

  Forecast forecast(Expression expression) {
    try {
      return expression.holds(this) ? Forecast.ALWAYS_TRUE : Forecast.ALWAYS_FALSE;
    } catch (IllegalStateException e) {
      return asked ? Forecast.DEPENDS : Forecast.ALWAYS_FAILS;
    }
  }

  @Override
  public String tool() {
    return tool.name();
  }

  /** Known after all, if the schema rules out every argument that the expression reads. */
  @Override
  public JsonObject args() {
    return tool.argumentNames()
        .filter(names -> !uses.readsUnnamed() && Collections.disjoint(names, uses.named()))
        .map(names -> JsonObject.EMPTY)
        .orElseThrow(this::unknown);
  }

  @Override
  public String agent() {
    throw unknown();
  }

  @Override
  public String principal() {
    throw unknown();
  }

  @Override
  public Instant now() {
    throw unknown();
  }

  @Override
  public Json fact(String name) {
    throw unknown();
  }

  @Override
  public boolean hasFact(String name) {
    throw unknown();
  }

  private IllegalStateException unknown() {
    asked = true;
    return new IllegalStateException("this differs between calls");
  }
}
