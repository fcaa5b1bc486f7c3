package dev.darc.cli;

import dev.darc.Darc;
import dev.darc.internal.text.Words;
import dev.darc.memory.Item;
import java.util.List;
import picocli.CommandLine.Option;

/** One key of one principal's memory. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MemoryKey {
  @Option(
      names = "--principal",
      paramLabel = "NAME",
      required = true,
      description = "Whose memory holds the key.")
  private String principal;

  @Option(
      names = "--memory-key",
      paramLabel = "KEY",
      required = true,
      description = "Every version of a key, such as /notes/vendor.")
  private String key;

  /**
   * Its versions, oldest first.
   *
   * @throws IllegalArgumentException if there is none
   */
  List<Item> versions(Darc darc) {
    List<Item> versions = darc.lineage().versions(principal, key);
    if (versions.isEmpty()) {
      throw new IllegalArgumentException(
          "the memory of %s holds no key %s".formatted(Words.quote(principal), Words.quote(key)));
    }
    return versions;
  }
}
