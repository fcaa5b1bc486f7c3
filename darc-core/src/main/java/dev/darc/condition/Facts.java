package dev.darc.condition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the app knows and the model must not be trusted to say, such as who owns an account. */
@FunctionalInterface
public interface Facts {
  Facts NONE = (name, call) -> null;

  /**
   * The fact with this name, as anything that {@link dev.darc.json.Json#from} takes, or null if
   * there is none.
   */
  @Nullable Object fetch(String name, Call call) throws Exception;

  static Facts of(String name, Object value) {
    return of(Map.of(name, value));
  }

  static Facts of(Map<String, ?> values) {
    Map<String, ?> copy = Map.copyOf(values);
    return (name, call) -> copy.get(name);
  }
}
