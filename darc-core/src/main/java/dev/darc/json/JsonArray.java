package dev.darc.json;

import dev.darc.internal.text.JsonWriter;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable JSON array. */
public final class JsonArray extends Json {
  private final List<Json> items;

  private JsonArray(List<Json> items) {
    super(Kind.ARRAY);
    this.items = items;
  }

  public static JsonArray of(Collection<? extends Json> items) {
    return new JsonArray(List.copyOf(items));
  }

  public static <T> JsonArray of(Collection<T> items, Function<? super T, ? extends Json> toJson) {
    return of(items.stream().map(toJson).toList());
  }

  @Override
  public List<Json> asList() {
    return items;
  }

  @Override
  void write(JsonWriter out, Form form) {
    out.array(items, (item, into) -> item.write(into, form));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonArray that && items.equals(that.items);
  }

  @Override
  public int hashCode() {
    return items.hashCode();
  }
}
