package dev.darc.json;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.internal.text.JsonWriter;
import dev.darc.internal.text.Names;
import dev.darc.internal.text.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An immutable JSON object. Its members keep the order in which they were given. */
public final class JsonObject extends Json {
  /** Up to this many members, a scan is quicker than a hash table. */
  private static final int SCANNED = 8;

  public static final JsonObject EMPTY = builder().build();

  private final String[] names;
  private final Json[] values;
  private final int size;
  private final @Nullable Map<String, Json> index;

  private JsonObject(Builder builder) {
    super(Kind.OBJECT);
    names = builder.names;
    values = builder.values;
    size = builder.size;
    index = builder.index;
  }

  public static Builder builder() {
    return new Builder();
  }

  public static <T> JsonObject of(
      Map<String, T> members, Function<? super T, ? extends Json> toJson) {
    Builder object = builder();
    members.forEach((name, value) -> object.put(name, toJson.apply(value)));
    return object.build();
  }

  @Override
  public JsonObject asObject() {
    return this;
  }

  /** The member with the given name, or null if there is none. */
  public @Nullable Json find(String name) {
    return index != null ? index.get(name) : scan(names, values, size, name);
  }

  public boolean has(String name) {
    return find(name) != null;
  }

  public int size() {
    return size;
  }

  public List<String> names() {
    return Collections.unmodifiableList(Arrays.asList(names).subList(0, size));
  }

  public void forEach(BiConsumer<String, Json> action) {
    for (int i = 0; i < size; i++) {
      action.accept(names[i], values[i]);
    }
  }

  @Override
  void write(JsonWriter out, Form form) {
    out.beginObject();
    if (form == Form.NORMAL) {
      String[] sorted = Arrays.copyOf(names, size);
      Arrays.sort(sorted);
      for (String name : sorted) {
        get(name).write(out.key(name), form);
      }
    } else {
      forEach((name, value) -> value.write(out.key(name), form));
    }
    out.endObject();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof JsonObject that) || size != that.size) {
      return false;
    }
    for (int i = 0; i < size; i++) {
      if (!values[i].equals(that.find(names[i]))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < size; i++) {
      hash += names[i].hashCode() ^ values[i].hashCode();
    }
    return hash;
  }

  private static @Nullable Json scan(String[] names, Json[] values, int size, String name) {
    int hash = name.hashCode();
    for (int i = 0; i < size; i++) {
      if (names[i].hashCode() == hash && names[i].equals(name)) {
        return values[i];
      }
    }
    return null;
  }

  /** Collects the members of one object, and refuses a name that it already has. */
  public static final class Builder {
    private String[] names = new String[4];
    private Json[] values = new Json[4];
    private int size;
    private @Nullable Map<String, Json> index;
    private boolean built;

    private Builder() {}

    @CanIgnoreReturnValue
    public Builder put(String name, String text) {
      return put(name, Json.of(text));
    }

    @CanIgnoreReturnValue
    public Builder put(String name, long number) {
      return put(name, Json.of(number));
    }

    @CanIgnoreReturnValue
    public Builder put(String name, Json value) {
      Objects.requireNonNull(value);
      // The parser refuses such a key when it is escaped, so it could be stored and never read
      // back.
      if (Names.hasLoneSurrogate(name)) {
        throw new JsonException("the key " + Words.quote(name) + " is not valid Unicode");
      }
      if (built) {
        throw new IllegalStateException("this object is already built");
      }
      if (index == null && size == SCANNED) {
        index = new HashMap<>();
        for (int i = 0; i < size; i++) {
          index.put(names[i], values[i]);
        }
      }
      if ((index != null ? index.putIfAbsent(name, value) : scan(names, values, size, name))
          != null) {
        throw new JsonException("the key " + Words.quote(name) + " appears twice");
      }
      if (size == names.length) {
        names = Arrays.copyOf(names, size * 2);
        values = Arrays.copyOf(values, size * 2);
      }
      names[size] = name;
      values[size++] = value;
      return this;
    }

    /** Adds a member, unless the value is a Java null. */
    @CanIgnoreReturnValue
    public Builder putIfPresent(String name, @Nullable Json value) {
      return value == null ? this : put(name, value);
    }

    public JsonObject build() {
      built = true;
      return new JsonObject(this);
    }
  }
}
