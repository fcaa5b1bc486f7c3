package dev.darc.policy;

import dev.darc.internal.format.Field;
import dev.darc.internal.text.Words;
import dev.darc.json.Pointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The tools or the contracts of all the files, each defined once, in order. */
final class Definitions<T> {
  private final String kind;
  private final Map<String, T> values = new LinkedHashMap<>();
  private final Map<String, Origin> origins = new HashMap<>();

  private record Origin(Document document, Pointer at) {}

  private Definitions(String kind) {
    this.kind = kind;
  }

  /** Reads each entry under the top-level key that is the plural of {@code kind}. */
  static <T> Definitions<T> read(String kind, List<Document> documents, Function<Field, T> reader) {
    Definitions<T> all = new Definitions<>(kind);
    for (Document document : documents) {
      document.read(
          kind + "s", section -> section.forEachMember(entry -> all.add(document, entry, reader)));
    }
    return all;
  }

  Map<String, T> byName() {
    return Collections.unmodifiableMap(values);
  }

  T get(String name) {
    T value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException(
          "the policy has no %s %s. %s"
              .formatted(kind, Words.quote(name), Words.suggest(name, values.keySet())));
    }
    return value;
  }

  /** Where a part of a definition is written. */
  Place placeOf(String name, Pointer part) {
    Origin origin = Objects.requireNonNull(origins.get(name));
    List<String> segments = new ArrayList<>(origin.at.segments());
    segments.addAll(part.segments());
    return origin.document.placeOf(new Pointer(segments));
  }

  private void add(Document document, Field entry, Function<Field, T> reader) {
    if (origins.putIfAbsent(entry.name(), new Origin(document, entry.place())) != null) {
      throw entry.error(
          "the %s %s is defined twice, first at %s. Remove or rename one"
              .formatted(kind, Words.quote(entry.name()), placeOf(entry.name(), Pointer.ROOT)));
    }
    values.put(entry.name(), reader.apply(entry));
  }
}
