package dev.darc.condition;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.Names;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A yes-or-no question about a call. One that throws denies the call.
 *
 * <p>The journal stores a Java condition by name and an expression as its text. So in one runtime a
 * name stands for one piece of code: write it once, and let facts carry whatever differs between
 * calls.
 */
public final class Condition {
  /** The code of a condition. It runs once for a call, under no lock. */
  @FunctionalInterface
  public interface Check {
    boolean holds(Call call) throws Exception;
  }

  /** Compiles the expressions of policy files. {@code darc-policy} has one for CEL. */
  @FunctionalInterface
  public interface Language {
    /**
     * Compiles an expression.
     *
     * @throws IllegalArgumentException if it does not compile
     */
    Check compile(String expression);
  }

  private final boolean expression;
  private final String text;
  private final @Nullable Check check;

  private Condition(boolean expression, String text, @Nullable Check check) {
    this.expression = expression;
    this.text = text;
    this.check = check;
  }

  /** A Java condition. A runtime learns it when a contract that holds it is granted. */
  public static Condition of(String name, Check check) {
    return new Condition(false, Names.check("a condition", name), Objects.requireNonNull(check));
  }

  /**
   * Refers to the Java condition that the runtime knows by this name. If it knows none, it denies.
   */
  public static Condition named(String name) {
    return new Condition(false, Names.check("a condition", name), null);
  }

  public static Condition expression(String expression, Language language) {
    return new Condition(true, expression, language.compile(expression));
  }

  /** Reads an expression, or {@code {"java": NAME}}. */
  public static Condition fromJson(Json json, Language language) {
    Field field = Field.root(json);
    return switch (json.kind()) {
      case OBJECT -> field.only("java").get("java").string(Condition::named);
      case BOOLEAN -> expression(json.toString(), language);
      case STRING -> field.string(text -> expression(text, language));
      default ->
          throw field.error(
              "a condition must be an expression, such as args.amount > 100, and not "
                  + json.kind().phrase());
    };
  }

  public Json toJson() {
    return expression ? Json.of(text) : JsonObject.builder().put("java", text).build();
  }

  public boolean isExpression() {
    return expression;
  }

  /** The code, unless this only refers to a name. */
  public Optional<Check> check() {
    return Optional.ofNullable(check);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Condition that
        && expression == that.expression
        && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** The expression, or the name. */
  @Override
  public String toString() {
    return text;
  }
}
