package dev.darc.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How large a JSON value from outside may be. Text past a limit is refused quickly, with a message
 * that names the limit and quotes no value.
 *
 * @param bytes the size of the text in UTF-8
 * @param nesting how deep arrays and objects may nest, at most 1,000
 * @param digits the digits of one number
 * @param exponent how far from zero a number's decimal exponent may be
 */
public record JsonLimits(int bytes, int nesting, int digits, int exponent) {
  /** 4 MB, nested 128 deep, with numbers of 100 digits and an exponent within 400. */
  public static final JsonLimits DEFAULT = new JsonLimits(4 << 20, 128, 100, 400);

  /** For text that the app itself wrote. Only nesting is bounded, to protect the stack. */
  public static final JsonLimits NONE =
      new JsonLimits(Integer.MAX_VALUE, 1000, Integer.MAX_VALUE, Integer.MAX_VALUE);

  public JsonLimits {
    if (bytes < 1 || nesting < 1 || nesting > 1000 || digits < 1 || exponent < 1) {
      throw new IllegalArgumentException("each limit must be positive, and nesting at most 1000");
    }
  }

  /**
   * Parses exactly one value.
   *
   * @throws JsonException if the text is anything else, repeats a key or is past a limit
   */
  public Json parse(String text) {
    if (text.length() > bytes
        || (text.length() > bytes / 3 && text.getBytes(UTF_8).length > bytes)) {
      throw new JsonException("the text is past the size limit of " + bytes + " bytes");
    }
    return Parser.parse(text, this);
  }

  /** As {@link #parse}, for text from a file, which may start with a byte-order mark. */
  public Json parseFile(String text) {
    return parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** As {@link Json#from}, within these limits. */
  public Json convert(@Nullable Object value) {
    return parse(Json.textOf(value));
  }

  /**
   * Returns the number if it is within these limits.
   *
   * @throws JsonException if it is not
   */
  public BigDecimal check(BigDecimal number) {
    if (number.precision() > digits) {
      throw tooManyDigits();
    }
    if (Math.abs((long) number.precision() - number.scale() - 1) > exponent) {
      throw exponentTooLarge();
    }
    return number;
  }

  JsonException tooManyDigits() {
    return new JsonException("a number is past the limit of " + digits + " digits");
  }

  JsonException exponentTooLarge() {
    return new JsonException("a number's exponent is past the limit of " + exponent);
  }
}
