package dev.darc.json;

import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON Pointer (RFC 6901), held as its segments. */
public record Pointer(List<String> segments) {
  public static final Pointer ROOT = new Pointer(List.of());

  private static final Pattern BAD_ESCAPE = Pattern.compile("~(?![01])");
  private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,8}");

  public Pointer {
    segments = List.copyOf(segments);
  }

  /** Parses text such as {@code /order/items/0}. */
  public static Pointer parse(String text) {
    if (text.isEmpty()) {
      return ROOT;
    }
    if (text.charAt(0) != '/' || BAD_ESCAPE.matcher(text).find()) {
      throw new IllegalArgumentException(
          Words.quote(text)
              + " is not a JSON Pointer. Start it with /, and write ~ as ~0 and / inside a name as ~1");
    }
    List<String> segments = new ArrayList<>();
    for (String segment : text.substring(1).split("/", -1)) {
      segments.add(segment.replace("~1", "/").replace("~0", "~"));
    }
    return new Pointer(segments);
  }

  public Pointer child(String segment) {
    List<String> longer = new ArrayList<>(segments);
    longer.add(segment);
    return new Pointer(longer);
  }

  /** The value that this points to in a document, or null if there is none. */
  public @Nullable Json find(Json document) {
    Json value = document;
    for (int i = 0; i < segments.size() && value != null; i++) {
      value = step(value, segments.get(i));
    }
    return value;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    segments.forEach(s -> text.append('/').append(s.replace("~", "~0").replace("/", "~1")));
    return text.toString();
  }

  private static @Nullable Json step(Json parent, String segment) {
    if (parent instanceof JsonObject object) {
      return object.find(segment);
    }
    if (parent instanceof JsonArray array && INDEX.matcher(segment).matches()) {
      int index = Integer.parseInt(segment);
      return index < array.asList().size() ? array.asList().get(index) : null;
    }
    return null;
  }
}
