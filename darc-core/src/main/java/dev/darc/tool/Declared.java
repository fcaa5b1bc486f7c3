package dev.darc.tool;

import dev.darc.internal.schema.ArgumentSchema;
import dev.darc.label.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Tool}. A copy is changed only before the tool that holds it is made. */
final class Declared {
  Effect effect = Effect.IRREVERSIBLE;
  List<Cost> costs = List.of();
  List<String> parameters = List.of();
  @Nullable ArgumentSchema schema;
  @Nullable Label returns;
  @Nullable Label accepts;
  @Nullable String integration;
  @Nullable String action;
  boolean untrusted;
  boolean safeWhenUntrusted;
  boolean idempotent;

  Declared copy() {
    Declared copy = new Declared();
    copy.effect = effect;
    copy.costs = costs;
    copy.parameters = parameters;
    copy.schema = schema;
    copy.returns = returns;
    copy.accepts = accepts;
    copy.integration = integration;
    copy.action = action;
    copy.untrusted = untrusted;
    copy.safeWhenUntrusted = safeWhenUntrusted;
    copy.idempotent = idempotent;
    return copy;
  }
}
