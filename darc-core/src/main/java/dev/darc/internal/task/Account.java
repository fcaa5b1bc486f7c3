package dev.darc.internal.task;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What one grant and its descendants may still spend on one axis. */
public final class Account {
  private final Node owner;
  private final BigDecimal limit;
  private final @Nullable Account parent;

  /** Negative after an overrun. */
  BigDecimal left;

  Account(Node owner, String axis, @Nullable Account parent) {
    this.owner = owner;
    this.parent = parent;
    limit = owner.authority().limit(axis);
    left = limit;
  }

  public Node owner() {
    return owner;
  }

  public BigDecimal limit() {
    return limit;
  }

  public BigDecimal left() {
    return left;
  }

  public BigDecimal spent() {
    return limit.subtract(left);
  }

  /** The account on the chain with the least left, which decides what can be spent here. */
  public Account tightest() {
    Account tightest = this;
    for (Account above = parent; above != null; above = above.parent) {
      if (above.left.compareTo(tightest.left) < 0) {
        tightest = above;
      }
    }
    return tightest;
  }

  /** Charges this account and every ancestor's. A negative amount gives back. */
  void charge(BigDecimal amount) {
    for (Account account = this; account != null; account = account.parent) {
      account.left = account.left.subtract(amount);
    }
  }
}
