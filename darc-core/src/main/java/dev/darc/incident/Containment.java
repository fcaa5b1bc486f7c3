package dev.darc.incident;

import dev.darc.decision.Hop;
import dev.darc.memory.Item;
import dev.darc.tool.Effect;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What containing a compromise did or, after a dry run, would do. Each list is oldest first.
 *
 * @param revoked the grants that are revoked, including those that had already ended
 * @param exposed the grants that are not revoked, and become untrusted
 * @param effects the calls that changed the world under contaminated grants. Containment undoes
 *     none
 * @param tasksWithUnlistedEffects tasks whose older events an in-memory journal no longer holds
 */
public record Containment(
    List<Item> quarantined,
    List<Hop> revoked,
    List<Hop> exposed,
    List<ExternalEffect> effects,
    List<String> tasksWithUnlistedEffects) {
  public Containment {
    quarantined = List.copyOf(quarantined);
    revoked = List.copyOf(revoked);
    exposed = List.copyOf(exposed);
    effects = List.copyOf(effects);
    tasksWithUnlistedEffects = List.copyOf(tasksWithUnlistedEffects);
  }

  /**
   * A call of a tool that is not a read, which ran or may have.
   *
   * @param call the id that the tool was given
   */
  public record ExternalEffect(
      String call,
      String agent,
      String tool,
      Effect effect,
      Instant time,
      Map<String, BigDecimal> cost) {
    public ExternalEffect {
      cost = Map.copyOf(cost);
    }
  }
}
