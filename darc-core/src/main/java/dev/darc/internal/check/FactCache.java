package dev.darc.internal.check;

import dev.darc.condition.Call;
import dev.darc.condition.Facts;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one call. Each is fetched once, so all its conditions see the same, even a failure.
 */
final class FactCache {
  private final Call call;
  private final List<Facts> sources;
  private final Map<String, Fetched> fetched = new HashMap<>();

  private record Fetched(@Nullable Json value, @Nullable Exception failure) {}

  FactCache(Call call, List<Facts> sources) {
    this.call = call;
    this.sources = sources;
  }

  boolean has(String name) {
    return find(name) != null;
  }

  Json get(String name) {
    Json value = find(name);
    if (value == null) {
      throw new IllegalStateException("the app supplied no fact " + Words.quote(name));
    }
    return value;
  }

  private @Nullable Json find(String name) {
    // Not computeIfAbsent: one fact may be made from another.
    Fetched fact = fetched.get(name);
    if (fact == null) {
      fact = fetch(name);
      fetched.put(name, fact);
    }
    if (fact.failure != null) {
      throw new IllegalStateException(
          "the fact " + Words.quote(name) + " could not be fetched: " + fact.failure, fact.failure);
    }
    return fact.value;
  }

  private Fetched fetch(String name) {
    try {
      for (Facts source : sources) {
        Object value = source.fetch(name, call);
        if (value != null) {
          return new Fetched(Json.from(value), null);
        }
      }
      return new Fetched(null, null);
    } catch (Exception e) {
      CallConditions.keepInterrupt(e);
      return new Fetched(null, e);
    }
  }
}
