package dev.darc.policy.internal.document;

import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonException;
import dev.darc.json.JsonLimits;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * What unquoted text means. A number is exact, and one that YAML's versions read differently is
 * refused.
 */
final class Scalars {
  /** The sign, point and exponent that a literal may have beside its digits. */
  private static final int PUNCTUATION = 8;

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:(?:0|[1-9][0-9]*+)(?:\\.[0-9]*+)?|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "[-+]?(?:[0-9][0-9_]*+(?:\\.[0-9_]*+)?(?:[eE][-+]?[0-9]++)?"
              + "|0x[0-9a-fA-F_]++|0o[0-7_]++|0b[01_]++|\\.(?i:inf|nan))");

  private Scalars() {}

  static Json plain(String text, Position at, JsonLimits limits) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Json.ofNull();
      case "true", "True", "TRUE" -> Json.of(true);
      case "false", "False", "FALSE" -> Json.of(false);
      default -> numberOrString(text, at, limits);
    };
  }

  static Json number(String text, Position at, JsonLimits limits) {
    if (text.length() - PUNCTUATION > limits.digits()) {
      throw new SyntaxException(at, "a number is past the limit of " + limits.digits() + " digits");
    }
    try {
      return Json.of(limits.check(new BigDecimal(text)));
    } catch (JsonException e) {
      throw new SyntaxException(at, String.valueOf(e.getMessage()));
    } catch (NumberFormatException e) {
      throw new SyntaxException(
          at, "a number's exponent is past the limit of " + limits.exponent());
    }
  }

  private static Json numberOrString(String text, Position at, JsonLimits limits) {
    if (DECIMAL.matcher(text).matches()) {
      return number(text, at, limits);
    }
    if (AMBIGUOUS.matcher(text).matches()) {
      throw new SyntaxException(
          at,
          Words.cut(text)
              + " can be read in more than one way. Write a number in plain decimal digits, with no leading zero or separator, or put it in quotes if it is text");
    }
    return Json.of(text);
  }
}
