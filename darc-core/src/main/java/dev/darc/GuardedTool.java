package dev.darc;

import dev.darc.internal.gateway.Guard;
import org.jspecify.annotations.Nullable;

/**
 * A guarded function that throws no checked exception.
 *
 * @param <I> the arguments
 * @param <O> the result
 */
public final class GuardedTool<I, O extends @Nullable Object>
    extends CheckedTool<I, O, RuntimeException> {
  GuardedTool(
      Parts parts,
      Guard<I> guard,
      Run.Function<? super I, ? extends O, RuntimeException> function) {
    super(parts, guard, function);
  }
}
