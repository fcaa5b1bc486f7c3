package dev.darc.internal.task;

import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.Replacement;
import dev.darc.label.Label;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts of a grant that never change.
 *
 * @param label the label that the agent started with
 * @param token the link that it came in, if it came from another process
 */
public record Issue(
    Authority authority,
    List<Replacement> replacements,
    Instant time,
    Instant expires,
    Label label,
    Link link,
    @Nullable Token token) {

  /**
   * A link of a token.
   *
   * @param hash by which the grant is found when the token is presented again
   * @param keys the ids of the keys that it rests on
   */
  public record Token(String hash, List<String> keys) {}

  /** The ids of the keys whose revocation revokes this grant. */
  public List<String> keys() {
    List<String> keys = new ArrayList<>(token == null ? List.of() : token.keys);
    if (authority.credential() != null) {
      keys.add(authority.credential().key());
    }
    return keys;
  }

  /** What passes between a grant and its caller. */
  public enum Link {
    OPEN,
    /** Its untrusted flag does not reach the caller. */
    ISOLATED,
    /** It was given nothing but its terms, so minimal quarantine judges it by what it read. */
    CONFINED
  }

  public Issue open() {
    return new Issue(authority, replacements, time, expires, label, Link.OPEN, token);
  }

  boolean isolated() {
    return link == Link.ISOLATED;
  }
}
