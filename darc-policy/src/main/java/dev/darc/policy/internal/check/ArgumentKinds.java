package dev.darc.policy.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.darc.contract.Limit;
import dev.darc.internal.format.Field;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.json.Pointer;
import dev.darc.policy.internal.cel.ArgumentUses;
import dev.darc.tool.Cost;
import dev.darc.tool.Tool;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The types that a part of the arguments may have in a call that runs. In doubt, a type is
 * included.
 */
final class ArgumentKinds {
  private final Json schema;

  /** The references being followed, each with how much of the path was left. */
  private final Set<String> following = new HashSet<>();

  private ArgumentKinds(Json schema) {
    this.schema = schema;
  }

  /** As far as the tool's own schema and costs say. */
  static Set<Json.Kind> declaredBy(Tool<?> tool, Pointer path) {
    Set<Json.Kind> kinds =
        tool.schema()
            .map(root -> new ArgumentKinds(root).at(root, path.segments()))
            .orElseGet(ArgumentKinds::any);
    if (tool.costs().stream()
        .anyMatch(cost -> cost instanceof Cost.FromArgument from && from.pointer().equals(path))) {
      kinds.retainAll(Set.of(Json.Kind.NUMBER));
    }
    kinds.remove(Json.Kind.NULL);
    return kinds;
  }

  /** With a contract's limits too. */
  static Set<Json.Kind> under(Terms terms, Tool<?> tool, Pointer path) {
    List<String> segments = path.segments();
    Set<Json.Kind> kinds = declaredBy(tool, path);
    for (Limit limit : terms.limitsOn(tool.name())) {
      if (limit.name().equals(segments.get(0))) {
        kinds.retainAll(
            new LimitShape(limit.toJson()).kindsAt(segments.subList(1, segments.size())));
      }
    }
    return kinds;
  }

  static String phrase(Set<Json.Kind> kinds) {
    return kinds.stream().sorted().map(Json.Kind::phrase).collect(joining(" or "));
  }

  private Set<Json.Kind> at(@Nullable Json part, List<String> path) {
    Set<Json.Kind> kinds = any();
    if (part instanceof JsonObject keywords) {
      keywords.forEach((keyword, value) -> kinds.retainAll(allowedBy(keyword, value, path)));
    }
    return kinds;
  }

  private Set<Json.Kind> allowedBy(String keyword, Json value, List<String> path) {
    return switch (keyword) {
      case "$ref" -> referred(value.asString(), path);
      case "anyOf", "oneOf" ->
          value.asList().stream().flatMap(option -> at(option, path).stream()).collect(toSet());
      case "allOf" -> {
        Set<Json.Kind> kinds = any();
        value.asList().forEach(part -> kinds.retainAll(at(part, path)));
        yield kinds;
      }
      default -> path.isEmpty() ? here(keyword, value) : beneath(keyword, value, path);
    };
  }

  private Set<Json.Kind> beneath(String keyword, Json value, List<String> path) {
    List<String> rest = path.subList(1, path.size());
    boolean isItem = path.get(0).equals(ArgumentUses.ANY_ITEM);
    return switch (keyword) {
      case "properties" -> at(value.asObject().find(path.get(0)), rest);
      case "items" -> isItem ? at(value, rest) : any();
      case "type" -> beneathType(here(keyword, value), path);
      default -> any();
    };
  }

  /**
   * Nothing lies beneath a null, and what {@code in} and the macros see of an object is its keys.
   */
  private static Set<Json.Kind> beneathType(Set<Json.Kind> parent, List<String> path) {
    if (parent.equals(Set.of(Json.Kind.NULL))) {
      return Set.of();
    }
    return parent.equals(Set.of(Json.Kind.OBJECT)) && path.equals(List.of(ArgumentUses.ANY_ITEM))
        ? Set.of(Json.Kind.STRING)
        : any();
  }

  private static Set<Json.Kind> here(String keyword, Json value) {
    return switch (keyword) {
      case "const" -> Set.of(value.kind());
      case "enum" -> value.asList().stream().map(Json::kind).collect(toSet());
      case "type" -> Set.copyOf(Field.root(value).strings(ArgumentKinds::kindNamed));
      default -> any();
    };
  }

  private Set<Json.Kind> referred(String reference, List<String> path) {
    String visit = path.size() + reference;
    if (!reference.startsWith("#/") || !following.add(visit)) {
      return any();
    }
    Set<Json.Kind> kinds = at(Pointer.parse(reference.substring(1)).find(schema), path);
    following.remove(visit);
    return kinds;
  }

  private static Json.Kind kindNamed(String type) {
    return type.equals("integer")
        ? Json.Kind.NUMBER
        : Json.Kind.valueOf(type.toUpperCase(Locale.ROOT));
  }

  private static Set<Json.Kind> any() {
    return EnumSet.allOf(Json.Kind.class);
  }
}
