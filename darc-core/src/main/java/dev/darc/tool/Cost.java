package dev.darc.tool;

import dev.darc.internal.format.Amounts;
import dev.darc.json.Pointer;
import java.math.BigDecimal;

/** What a call is charged on one budget axis. */
public sealed interface Cost {
  String axis();

  /** The same amount for every call. */
  record Fixed(String axis, BigDecimal amount) implements Cost {
    public Fixed {
      amount = Amounts.on(axis, amount);
    }
  }

  /** The number that a pointer finds in the arguments. */
  record FromArgument(String axis, Pointer pointer) implements Cost {
    public FromArgument {
      if (pointer.segments().isEmpty()) {
        throw new IllegalArgumentException("a cost must point to an argument, as /amount does");
      }
      pointer = new Pointer(pointer.segments().stream().map(String::intern).toList());
    }

    /** The top-level argument that holds the cost. */
    public String argument() {
      return pointer.segments().get(0);
    }
  }
}
