package dev.darc.internal.gateway;

import dev.darc.internal.check.ProposedCall.Parsed;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonException;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import dev.darc.json.Pointer;
import dev.darc.tool.Tool;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs what a function will receive with the JSON that is checked, so that the two cannot differ.
 */
public record Binder<I>(Tool<I> tool, JsonLimits limits) {
  /**
   * The arguments of one call.
   *
   * @param value what the function receives; null if nothing could be made of them
   * @param mutable whether the caller still holds the value, and could change it
   */
  public record Input<I>(Parsed parsed, @Nullable I value, boolean mutable) {}

  /** From the model's text. */
  public Input<I> fromText(@Nullable String given) {
    String text = given == null || given.isBlank() ? "{}" : given;
    Class<I> type = tool.inputType();
    I value = type == String.class ? type.cast(text) : null;
    try {
      JsonObject args = limits.parse(text).asObject();
      value = type.isInstance(args) && Json.class.isAssignableFrom(type) ? type.cast(args) : value;
      checkSchema(args);
      if (value != null) {
        return new Input<>(Parsed.of(args, text), value, false);
      }
      I bound = args.as(type);
      JsonObject held = limits.convert(bound).asObject();
      checkFaithful(args, held, Pointer.ROOT);
      return new Input<>(Parsed.of(held, text), bound, false);
    } catch (JsonException e) {
      return new Input<>(
          Parsed.malformed(Words.oneLine(String.valueOf(e.getMessage()))), value, false);
    }
  }

  /** From the app's own object, which the function receives as it is. */
  public Input<I> fromValue(I value) {
    if (value instanceof String text) {
      return fromText(text);
    }
    try {
      String text = Json.textOf(value);
      JsonObject args = limits.parse(text).asObject();
      checkSchema(args);
      return new Input<>(Parsed.of(args, text), value, !(value instanceof Json));
    } catch (JsonException e) {
      return new Input<>(
          Parsed.malformed(Words.oneLine(String.valueOf(e.getMessage()))), value, false);
    }
  }

  /** Whether the value is still the one that was checked. */
  boolean isUnchanged(Input<I> input) {
    try {
      return !input.mutable || Json.textOf(input.value).equals(input.parsed.text());
    } catch (JsonException e) {
      return false;
    }
  }

  /** The arguments of a plain record. Annotations and getters can rename and add to them. */
  public static Optional<Set<String>> argumentsOf(Class<?> type) {
    if (!type.isRecord()
        || type.getInterfaces().length > 0
        || hasJacksonAnnotation(type)
        || Stream.of(type.getDeclaredConstructors()).anyMatch(Binder::hasJacksonAnnotation)
        || Stream.of(type.getDeclaredMethods())
            .anyMatch(m -> hasJacksonAnnotation(m) || m.getName().matches("(get|is)[A-Z].*"))) {
      return Optional.empty();
    }
    return Optional.of(
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getName)
            .collect(Collectors.toUnmodifiableSet()));
  }

  private static boolean hasJacksonAnnotation(AnnotatedElement element) {
    return Stream.of(element.getAnnotations())
        .anyMatch(a -> a.annotationType().getName().contains(".jackson."));
  }

  private void checkSchema(JsonObject args) {
    Optional<String> violation = tool.schemaViolation(args);
    if (violation.isPresent()) {
      throw new JsonException(violation.get());
    }
  }

  /**
   * Binding may respell a string, such as a date, and the respelt one is what is checked. It may
   * not round a number, change a type or move a member, which would hide what the model asked for.
   */
  private static void checkFaithful(Json given, @Nullable Json held, Pointer at) {
    if (given.isNull() || given.equals(held)) {
      return;
    }
    if (held != null && given instanceof JsonObject object && held.kind() == Json.Kind.OBJECT) {
      object.forEach(
          (name, member) -> checkFaithful(member, held.asObject().find(name), at.child(name)));
    } else if (given instanceof JsonArray
        && held instanceof JsonArray
        && given.asList().size() == held.asList().size()) {
      checkItems(given.asList(), held.asList(), at);
    } else if (held == null
        || given.kind() != Json.Kind.STRING
        || held.kind() != Json.Kind.STRING) {
      throw new JsonException(
          Words.quote(at.toString())
              + " has a name, type or precision that the tool cannot take exactly");
    }
  }

  private static void checkItems(List<Json> given, List<Json> held, Pointer at) {
    // A Java set may put its items in another order.
    if (!new HashSet<>(given).equals(new HashSet<>(held))) {
      for (int i = 0; i < given.size(); i++) {
        checkFaithful(given.get(i), held.get(i), at.child(String.valueOf(i)));
      }
    }
  }
}
