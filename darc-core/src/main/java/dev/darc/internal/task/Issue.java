package dev.darc.internal.task;

import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.Replacement;
import dev.darc.label.Label;
import java.time.Instant;
import java.util.List;

/**
 * The facts of a grant that never change.
 *
 * @param label the label that the agent started with
 * @param isolated whether the untrusted flag stops here on its way up the chain
 */
public record Issue(
    Authority authority,
    List<Replacement> replacements,
    Instant time,
    Instant expires,
    Label label,
    boolean isolated) {}
