package dev.darc.internal.authority;

import dev.darc.contract.Rule;
import dev.darc.internal.text.Durations;
import dev.darc.internal.text.Words;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A call limit in force.
 *
 * @param depth of the grant on the chain that counts the calls
 * @param key names the count at that grant: the tool and the window
 */
public record Quota(int depth, String key, int calls, @Nullable Duration window) {
  static Quota of(int depth, String tool, Rule.CallLimit limit) {
    return new Quota(
        depth,
        tool + "*" + (limit.window() == null ? "" : limit.window()),
        limit.calls(),
        limit.window());
  }

  @Override
  public String toString() {
    return Words.count(calls, "call") + (window == null ? "" : " per " + Durations.format(window));
  }
}
