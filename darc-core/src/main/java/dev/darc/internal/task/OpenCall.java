package dev.darc.internal.task;

import dev.darc.internal.authority.Quota;
import dev.darc.internal.authority.ToolRules;
import java.time.Instant;
import java.util.List;

/**
 * An admitted call that has not been settled.
 *
 * @param id the position of its admission
 * @param refused whether it runs only because nothing is enforced. It then counts for nothing, so
 *     that later verdicts are those that enforcement would give
 */
public record OpenCall(
    long id, Node grant, String tool, Instant admitted, List<Charge> cost, boolean refused) {
  List<Quota> quotas() {
    ToolRules rules = refused ? null : grant.authority().tools().get(tool);
    return rules == null ? List.of() : rules.quotas();
  }
}
