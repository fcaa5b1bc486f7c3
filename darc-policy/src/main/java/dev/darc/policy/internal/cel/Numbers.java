package dev.darc.policy.internal.cel;

import java.math.BigDecimal;
import tools.jackson.core.io.NumberOutput;

/** Carries exact numbers into CEL, which has only 64-bit ints and doubles. */
final class Numbers {
  private static final BigDecimal LEAST_INT = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal GREATEST_INT = BigDecimal.valueOf(Long.MAX_VALUE);

  private Numbers() {}

  /**
   * A whole number as an int. Any other as a double, if that is the number itself or prints as it,
   * so that {@code 100.000000000000000001} never passes for 100.
   */
  static Object toCel(BigDecimal number) {
    if ((number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0)
        && number.compareTo(LEAST_INT) >= 0
        && number.compareTo(GREATEST_INT) <= 0) {
      return number.longValue();
    }
    double nearest = number.doubleValue();
    if (Double.isFinite(nearest)
        && (shortestForm(nearest).compareTo(number) == 0
            || new BigDecimal(nearest).compareTo(number) == 0)) {
      return nearest;
    }
    throw new IllegalStateException(
        "it uses a number that neither an int nor a double carries faithfully. Bound it with min and max, which are exact");
  }

  /** Before Java 19, {@code Double.toString} does not always give the shortest. */
  private static BigDecimal shortestForm(double value) {
    return new BigDecimal(NumberOutput.toString(value, /* useFastWriter= */ true));
  }
}
