package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.World.race;
import static dev.darc.contract.Rule.maxCalls;
import static dev.darc.decision.Reason.CALL_LIMIT;
import static dev.darc.decision.Reason.EXPIRED;
import static dev.darc.decision.Reason.NOT_REASSIGNABLE;
import static dev.darc.decision.Reason.NO_GRANT;
import static dev.darc.decision.Reason.OBLIGATION_UNMET;
import static dev.darc.decision.Reason.REVOKED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.contract.Contract;
import dev.darc.incident.Compromise;
import dev.darc.label.Label;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReassignmentTest {
  private static final Contract WORK =
      Contract.named("work")
          .allow("*")
          .allow("sms", maxCalls(2))
          .budget("usd", 60)
          .expiresIn(Duration.ofMinutes(30))
          .duty("receipt", "pay", "receipt")
          .build();

  private final World world = new World();
  private final Incidents incidents = world.darc.incidents();

  private Grant worker(String place) {
    return place.equals("root")
        ? world.darc.conversation("kim", "chat").grant("worker", WORK)
        : world
            .darc
            .grant("boss", Contract.named("boss").allow("*").budget("usd", 100).build())
            .delegate("worker", WORK)
            .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"root", "child"})
  void theSuccessorGetsWhatWasLeftAndOwesWhatWasOwed(String place) {
    Grant old = worker(place);
    assertAllowed(world.pay(old, 45));
    assertAllowed(world.call(old, "sms"));
    world.advance(Duration.ofMinutes(10));
    assertDenied(incidents.reassign(old.id(), "successor", "kim"), NOT_REASSIGNABLE);
    old.revoke("compromised");

    World restarted = world.otherNode();
    Grant successor =
        restarted.resume(incidents.reassign(old.id(), "successor", "kim").orElseThrow());

    assertThat(successor.expires()).isEqualTo(old.expires());
    assertThat(successor.chain()).hasSameSizeAs(old.chain());
    assertThat(successor.remaining("usd")).isEqualByComparingTo("15");
    assertAllowed(restarted.call(successor, "sms"));
    assertDenied(restarted.call(successor, "sms"), CALL_LIMIT);
    assertDenied(successor.complete(), OBLIGATION_UNMET, "receipt");
    assertDenied(restarted.darc.incidents().reassign(old.id(), "another", "kim"), NOT_REASSIGNABLE);
    assertDenied(world.call(old, "search"), REVOKED);
  }

  @Test
  void reassigningLowersNoClassification() {
    Grant old = world.darc.grant("worker", WORK);
    assertAllowed(world.call(old, "crm"));
    incidents.contain(Compromise.ofAgent("worker"), "kim", "compromised");

    assertDenied(incidents.reassign(old.id(), "worker", "kim"), REVOKED);
    assertThat(incidents.reassign(old.id(), "successor", "kim").orElseThrow().label())
        .isEqualTo(Label.CONFIDENTIAL);
  }

  @Test
  void finishedExpiredOrOrphanedWorkIsNotReassigned() {
    Grant finished = worker("child");
    Grant orphan = worker("child");
    Grant late = worker("child");
    assertAllowed(finished.complete());
    Stream.of(finished.id(), orphan.chain().get(0).grant(), late.id())
        .forEach(id -> world.darc.revoke(id, "compromised"));

    assertDenied(incidents.reassign(finished.id(), "successor", "kim"), NOT_REASSIGNABLE);
    assertDenied(incidents.reassign(orphan.id(), "successor", "kim"), REVOKED);
    assertDenied(incidents.reassign("unknown.0", "successor", "kim"), NO_GRANT);
    world.advance(Duration.ofMinutes(30));
    assertDenied(incidents.reassign(late.id(), "successor", "kim"), EXPIRED);
  }

  @Test
  void racingOperatorsReassignOnce() throws Exception {
    Grant old = worker("root");
    old.revoke("compromised");
    World other = world.otherNode();

    assertThat(
            race(
                8,
                i ->
                    (i % 2 == 0 ? world : other)
                        .darc
                        .incidents()
                        .reassign(old.id(), "successor-" + i, "kim")
                        .isAllowed()))
        .containsOnlyOnce(true);
  }
}
