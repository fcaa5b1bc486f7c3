package dev.darc.decision;

import dev.darc.contract.Contract;
import dev.darc.label.Label;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One grant on a delegation chain, as it was issued.
 *
 * @param parent the grant that delegated it; null at the root
 * @param label the label that the agent started with
 * @param contract the terms that this hop added, with its goal
 */
public record Hop(
    String task,
    String grant,
    @Nullable String parent,
    String agent,
    Instant time,
    Label label,
    Contract contract) {}
