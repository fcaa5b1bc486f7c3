package dev.darc.policy.internal.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.types.CelKind;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.Program;
import dev.darc.condition.Call;
import dev.darc.condition.Condition;
import dev.darc.tool.Tool;
import java.util.Optional;
import java.util.regex.Pattern;

/** A compiled expression. Thread-safe. Anything but a boolean result is an exception. */
public final class Expression implements Condition.Check {
  static final String USE_DOUBLE =
      "CEL's arithmetic does not mix ints and doubles, and a whole number is always an int: use double() on both sides";

  private static final Pattern PREAMBLE = Pattern.compile("^evaluation error(?: at \\S*)?: ");
  private static final Pattern ARITHMETIC =
      Pattern.compile("'_[-+*/%]_'|\\b(?:add|subtract|multiply|divide|modulo)_(?:int64|double)");

  private final int iterations;
  private final Program program;
  private final ArgumentUses uses;
  private final boolean mayBeBoolean;

  Expression(String text, int iterations) {
    CelAbstractSyntaxTree checked = Compilation.check(text);
    this.iterations = iterations;
    uses = new ExpressionWalk().over(checked.getExpr());
    program = Planning.plan(checked, iterations);
    CelKind result = checked.getResultType().kind();
    mayBeBoolean = result == CelKind.BOOL || result == CelKind.DYN;
  }

  /** The expression behind a condition, unless that is Java code. */
  public static Optional<Expression> of(Condition condition) {
    return condition.check().filter(Expression.class::isInstance).map(Expression.class::cast);
  }

  @Override
  public boolean holds(Call call) {
    Object result;
    try {
      result = program.eval(new Values(call, iterations));
    } catch (CelEvaluationException e) {
      throw new IllegalStateException(explain(e), e);
    }
    if (result instanceof Boolean answer) {
      return answer;
    }
    throw new IllegalStateException("its result is not true or false");
  }

  public ArgumentUses uses() {
    return uses;
  }

  /** What this gives for every call of a tool, where that can be told without one. */
  public Forecast forecast(Tool<?> tool) {
    return mayBeBoolean ? new UnknownCall(tool, uses).forecast(this) : Forecast.ALWAYS_FAILS;
  }

  private String explain(CelEvaluationException error) {
    if (error.getErrorCode() == CelErrorCode.ITERATION_BUDGET_EXCEEDED) {
      return "it is past the limit of " + iterations + " iterations";
    }
    // CEL wraps what a function throws in a message that lists the function's arguments.
    Throwable cause = error;
    while (cause.getCause() != null && !(cause instanceof IllegalStateException)) {
      cause = cause.getCause();
    }
    String message =
        String.valueOf((cause instanceof IllegalStateException ? cause : error).getMessage());
    String problem = PREAMBLE.matcher(message).replaceFirst("");
    return error.getErrorCode() == CelErrorCode.OVERLOAD_NOT_FOUND
            && ARITHMETIC.matcher(problem).find()
        ? "an arithmetic operator met values of types that it cannot combine. " + USE_DOUBLE
        : problem;
  }
}
