package dev.darc.policy.internal.cel;

import dev.darc.json.Json;
import dev.darc.json.Pointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an expression does with {@code args}.
 *
 * @param named the top-level arguments that it names, in order
 * @param readsUnnamed whether it may read others too, as {@code size(args)} does
 * @param comparisons each use of {@code ==}, {@code !=} or {@code in} on a part of the arguments
 */
public record ArgumentUses(List<String> named, boolean readsUnnamed, List<Comparison> comparisons) {
  /** In a path, stands for any item of a list. */
  public static final String ANY_ITEM = "-";

  /**
   * A test for equality, which across types gives an answer and no error.
   *
   * @param against the type of the other side, if that is a literal
   */
  public record Comparison(Pointer path, Json.@Nullable Kind against) {}
}
