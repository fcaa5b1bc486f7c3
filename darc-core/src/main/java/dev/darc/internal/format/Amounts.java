package dev.darc.internal.format;

import dev.darc.json.JsonLimits;
import java.math.BigDecimal;

/** Exact decimals from the numbers that Java callers write. */
public final class Amounts {
  private Amounts() {}

  /** The number as it is written, so that {@code 0.1} is one tenth. */
  public static BigDecimal exact(Number number) {
    try {
      return JsonLimits.DEFAULT.check(
          number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString()));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(number + " is not a finite number", e);
    }
  }

  /** As {@link #exact}, in one spelling, so that equal numbers are equal. */
  public static BigDecimal plain(Number number) {
    BigDecimal stripped = exact(number).stripTrailingZeros();
    return stripped.scale() < 0
            && stripped.precision() - stripped.scale() <= JsonLimits.DEFAULT.digits()
        ? stripped.setScale(0)
        : stripped;
  }

  /** As {@link #exact}, for a budget or a cost. */
  public static BigDecimal on(String axis, Number number) {
    BigDecimal amount = plain(number);
    if (amount.signum() < 0) {
      throw new IllegalArgumentException("an amount of " + axis + " cannot be negative");
    }
    return amount;
  }
}
