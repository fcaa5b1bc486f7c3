package dev.darc.internal.schema;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonException;
import dev.darc.json.JsonObject;
import dev.darc.json.Pointer;
import dev.harrel.jsonschema.Annotation;
import dev.harrel.jsonschema.EvaluatorFactory;
import dev.harrel.jsonschema.InvalidSchemaException;
import dev.harrel.jsonschema.JsonSchemaException;
import dev.harrel.jsonschema.Validator;
import dev.harrel.jsonschema.ValidatorFactory;
import java.net.URI;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The JSON Schema of a tool's arguments. It never fetches a remote document. */
public final class ArgumentSchema {
  private static final URI BASE = URI.create("https://darc.invalid/arguments");
  private static final Set<String> EVALUATING =
      Set.of("properties", "patternProperties", "additionalProperties", "unevaluatedProperties");
  private static final int LONGEST_RULE = 300;

  private final Json source;
  private final Validator validator;
  private final URI uri;

  private ArgumentSchema(Json source, Validator validator, URI uri) {
    this.source = source;
    this.validator = validator;
    this.uri = uri;
  }

  /**
   * Compiles a schema.
   *
   * @throws JsonException if it is not a schema, or refers to something outside itself
   */
  public static ArgumentSchema compile(Json source) {
    Map<String, String> references = new LinkedHashMap<>();
    EvaluatorFactory noteReferences =
        (context, keyword, node) -> {
          if (keyword.equals("$ref") && node.isString() && !isMetaSchema(context.getParentUri())) {
            references.put(
                node.getJsonPointer(),
                context.getParentUri().resolve(node.asString().replace(" ", "%20")).toString());
          }
          return Optional.empty();
        };
    Validator validator =
        new ValidatorFactory()
            .withJsonNodeFactory(SchemaNode.FACTORY)
            .withEvaluatorFactory(EvaluatorFactory.compose(noteReferences, new LinearKeywords()))
            .createValidator();
    try {
      URI uri = validator.registerSchema(BASE, source);
      new LinkedHashMap<>(references)
          .forEach((place, target) -> checkReference(validator, place, target));
      return new ArgumentSchema(source, validator, uri);
    } catch (InvalidSchemaException e) {
      String place = e.getErrors().isEmpty() ? "" : e.getErrors().get(0).getInstanceLocation();
      throw new JsonException(
          Pointer.parse(place), "this is not valid JSON Schema, at " + Words.quote(place), e);
    } catch (JsonSchemaException e) {
      throw new JsonException(Pointer.ROOT, "the schema cannot be used: " + e.getMessage(), e);
    }
  }

  public Json source() {
    return source;
  }

  /** Every argument that can pass, unless the schema leaves that open. */
  public Optional<Set<String>> names() {
    Set<String> names = new HashSet<>();
    return collectNames(source, names, new HashSet<>())
        ? Optional.of(Set.copyOf(names))
        : Optional.empty();
  }

  /** What is wrong with the arguments, in words that quote the schema and no value. */
  public Optional<String> violation(JsonObject args) {
    Validator.Result result = validator.validate(uri, args);
    if (!result.isValid()) {
      return Optional.of(
          result.getErrors().isEmpty()
              ? "they do not fit its schema"
              : describe(result.getErrors().get(0)));
    }
    Set<Object> evaluated = new HashSet<>();
    for (Annotation annotation : result.getAnnotations()) {
      if (annotation.getInstanceLocation().isEmpty()
          && EVALUATING.contains(annotation.getKeyword())
          && annotation.getAnnotation() instanceof Collection<?> names) {
        evaluated.addAll(names);
      }
    }
    return args.names().stream()
        .filter(name -> !evaluated.contains(name))
        .findFirst()
        .map(name -> "it takes no argument " + Words.quote(name));
  }

  private String describe(dev.harrel.jsonschema.Error error) {
    String where =
        error.getInstanceLocation().isEmpty()
            ? "the arguments"
            : Words.quote(error.getInstanceLocation());
    if (error.getKeyword() == null) {
      return where + " must be left out";
    }
    String location = error.getSchemaLocation();
    Json rule =
        Pointer.parse(location.substring(location.indexOf('#') + 1))
            .child(error.getKeyword())
            .find(source);
    String detail = rule == null || rule.toString().length() > LONGEST_RULE ? "" : ": " + rule;
    return where + " must satisfy " + Words.quote(error.getKeyword()) + detail;
  }

  /**
   * A reference that leads nowhere counts as a failure, which under {@code not} would be a pass.
   */
  private static void checkReference(Validator validator, String place, String target) {
    URI probe = validator.registerSchema(JsonObject.builder().put("$ref", target).build());
    if (validator.validate(probe, Json.ofNull()).getErrors().stream()
        .anyMatch(
            e -> e.getEvaluationPath().equals("/$ref") && e.getError().startsWith("Resolution"))) {
      throw new JsonException(
          Pointer.parse(place),
          "the $ref at " + Words.quote(place) + " leads nowhere. It must point inside the schema",
          null);
    }
  }

  private static boolean isMetaSchema(URI uri) {
    return "json-schema.org".equals(uri.getHost());
  }

  private boolean collectNames(Json schema, Set<String> names, Set<String> followed) {
    if (!(schema instanceof JsonObject object)) {
      return true;
    }
    for (String keyword : object.names()) {
      Json value = object.get(keyword);
      boolean closed =
          switch (keyword) {
            case "properties" -> {
              names.addAll(value.asObject().names());
              yield true;
            }
            case "additionalProperties", "unevaluatedProperties" -> value.equals(Json.of(false));
            case "patternProperties",
                "dependentSchemas",
                "dependencies",
                "$dynamicRef",
                "$recursiveRef" ->
                false;
            case "if", "then", "else" -> collectNames(value, names, followed);
            case "allOf", "anyOf", "oneOf" ->
                value.asList().stream().allMatch(s -> collectNames(s, names, followed));
            case "$ref" ->
                !followed.add(value.asString())
                    || collectReferred(value.asString(), names, followed);
            default -> true;
          };
      if (!closed) {
        return false;
      }
    }
    return true;
  }

  private boolean collectReferred(String reference, Set<String> names, Set<String> followed) {
    Json target =
        reference.startsWith("#/") ? Pointer.parse(reference.substring(1)).find(source) : null;
    return target != null && collectNames(target, names, followed);
  }
}
