package dev.darc.json;

import dev.darc.internal.text.JsonWriter;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value. Numbers are exact. Two values are equal when they mean the same: {@code
 * 1.0} equals {@code 1}, and the order of an object's members does not count. {@link #toString()}
 * gives compact JSON text.
 *
 * <p>The {@code as} methods never convert: {@code "500"} is no number. They throw {@link
 * JsonException} for a value of another type, which in a condition denies the call.
 */
public abstract sealed class Json permits JsonObject, JsonArray, Scalar {

  /** The six types of JSON. */
  public enum Kind {
    OBJECT("an object"),
    ARRAY("a list"),
    STRING("a string"),
    NUMBER("a number"),
    BOOLEAN("true or false"),
    NULL("null");

    private final String phrase;

    Kind(String phrase) {
      this.phrase = phrase;
    }

    /** The type as a message names it, such as "a number". */
    public String phrase() {
      return phrase;
    }
  }

  private final Kind kind;

  Json(Kind kind) {
    this.kind = kind;
  }

  /**
   * Parses exactly one value, within the default limits.
   *
   * @throws JsonException if the text is anything else, or an object repeats a key
   */
  public static Json parse(String text) {
    return JsonLimits.DEFAULT.parse(text);
  }

  /** As {@link #parse}, for text from a file, which may start with a byte-order mark. */
  public static Json parseFile(String text) {
    return JsonLimits.DEFAULT.parseFile(text);
  }

  public static Json of(String text) {
    return new Scalar(Kind.STRING, text);
  }

  public static Json of(BigDecimal number) {
    return new Scalar(Kind.NUMBER, number);
  }

  public static Json of(boolean value) {
    return value ? Scalar.TRUE : Scalar.FALSE;
  }

  public static Json ofNull() {
    return Scalar.NULL;
  }

  public static Json of(long number) {
    return of(BigDecimal.valueOf(number));
  }

  /**
   * Converts a record, bean, map, collection or plain value. Jackson's annotations are honoured,
   * and a null property is left out.
   *
   * @throws JsonException if the value has no JSON form, as NaN has not
   */
  public static Json from(@Nullable Object value) {
    return value instanceof Json json ? json : JsonLimits.NONE.convert(value);
  }

  /** The text of what {@link #from} would give, which may hold a NaN that no parser accepts. */
  public static String textOf(@Nullable Object value) {
    return value instanceof Json ? value.toString() : Mapping.write(value);
  }

  public final Kind kind() {
    return kind;
  }

  public final boolean isNull() {
    return kind() == Kind.NULL;
  }

  public String asString() {
    throw isNot(Kind.STRING);
  }

  public BigDecimal asNumber() {
    throw isNot(Kind.NUMBER);
  }

  public final boolean asBoolean() {
    if (kind() != Kind.BOOLEAN) {
      throw isNot(Kind.BOOLEAN);
    }
    return equals(Scalar.TRUE);
  }

  public List<Json> asList() {
    throw isNot(Kind.ARRAY);
  }

  public JsonObject asObject() {
    throw isNot(Kind.OBJECT);
  }

  /**
   * Binds this value to a record, a bean or another Java type.
   *
   * @throws JsonException if it does not fit
   */
  public final <T> T as(Class<T> type) {
    return type.cast(as((Type) type));
  }

  /** As {@link #as(Class)}, for a generic type. */
  public final Object as(Type type) {
    return Mapping.read(toString(), type);
  }

  /**
   * The member of this object with the given name.
   *
   * @throws JsonException if this is no object, or has no such member
   */
  public final Json get(String name) {
    Json member = asObject().find(name);
    if (member == null) {
      throw new JsonException("there is no member named " + of(name));
    }
    return member;
  }

  /** Compact UTF-8 text, with members in their order and numbers at their scale. */
  public final byte[] toBytes() {
    return written(Form.AS_GIVEN).toBytes();
  }

  /** UTF-8 text that is the same for two values exactly when they are equal. */
  public final byte[] toNormalBytes() {
    return written(Form.NORMAL).toBytes();
  }

  @Override
  public final String toString() {
    return written(Form.AS_GIVEN).toString();
  }

  enum Form {
    AS_GIVEN,
    NORMAL
  }

  abstract void write(JsonWriter out, Form form);

  final JsonException isNot(Kind expected) {
    return new JsonException("expected " + expected.phrase() + ", but found " + kind().phrase());
  }

  private JsonWriter written(Form form) {
    JsonWriter out = new JsonWriter();
    write(out, form);
    return out;
  }
}
