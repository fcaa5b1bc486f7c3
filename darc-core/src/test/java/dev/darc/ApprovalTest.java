package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.World.race;
import static dev.darc.World.ticketOf;
import static dev.darc.contract.Rule.askWhen;
import static dev.darc.decision.Reason.APPROVAL_REQUIRED;
import static dev.darc.decision.Reason.BUDGET_EXCEEDED;
import static dev.darc.decision.Reason.OVERSIGHT_REJECTED;
import static dev.darc.decision.Reason.REVOKED;
import static dev.darc.decision.Reason.SELF_APPROVAL;
import static dev.darc.decision.Reason.TICKET_CLOSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.condition.Condition;
import dev.darc.contract.Contract;
import dev.darc.decision.Outcome;
import dev.darc.decision.Ticket;
import dev.darc.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ApprovalTest {
  private static final Condition LARGE =
      Condition.of("large", call -> call.arg("amount").asNumber().intValue() >= 100);

  private final List<Ticket> heard = new CopyOnWriteArrayList<>();
  private final World world = new World(builder -> builder.condition(LARGE).onTicket(heard::add));
  private final Approvals desk = world.darc.approvals();
  private final Grant grant = grantNeeding(1);

  private Grant grantNeeding(int approvers) {
    return world.darc.grant(
        "buyer",
        Contract.named("buyer")
            .allow("pay", askWhen("large", LARGE).approvers(approvers))
            .allow("web")
            .budget("usd", 1000)
            .build());
  }

  @Test
  void anApprovalIsBoundToTheGrantAndTheExactArgumentsAndRunsOnce() {
    Ticket ticket = ticketOf(world.call(grant, "pay", "{'amount':100,'to':'acme'}"));
    assertAllowed(desk.approve(ticket.id(), "finance"));

    assertDenied(
        world.call(grant, "pay", "{'amount':900,'to':'acme'}"), APPROVAL_REQUIRED, "large");
    assertDenied(
        world.call(grant, "pay", "{'amount':100.000000000000000001,'to':'acme'}"),
        APPROVAL_REQUIRED);
    assertDenied(
        world.call(
            grant.delegate("helper", terms -> terms.allow("pay").inheritBudget()).orElseThrow(),
            "pay",
            "{'amount':100,'to':'acme'}"),
        APPROVAL_REQUIRED);
    assertAllowed(world.call(grant, "pay", "{'to':'acme','amount':1.0e2}"));
    assertThat(ticketOf(world.call(grant, "pay", "{'amount':100,'to':'acme'}")).id())
        .isNotEqualTo(ticket.id());
    assertDenied(desk.approve(ticket.id(), "finance"), TICKET_CLOSED);
    assertThat(world.ran).hasSize(1);
  }

  @Test
  void askingAgainGivesTheSameTicketAndTheListenerHearsOnce() {
    Ticket ticket = ticketOf(world.pay(grant, 100));

    assertThat(ticketOf(world.pay(grant, "100.0"))).isEqualTo(ticket);
    assertThat(heard)
        .containsExactly(ticket)
        .isEqualTo(desk.open())
        .isEqualTo(desk.open("default"));
    assertThat(desk.open("someone-else")).isEmpty();
    assertThat(ticket.args()).isEqualTo(Json.parse("{\"amount\":100}"));
  }

  @Test
  void theAppCanRunATicketOnceAfterARestartHoweverManyTry() throws Exception {
    String id = ticketOf(world.pay(grant, 100)).id();
    World restarted = world.otherNode();
    assertDenied(restarted.tools.get("pay").callApproved(id), APPROVAL_REQUIRED);
    assertAllowed(restarted.darc.approvals().approve(id, "finance"));

    List<Outcome<String>> outcomes =
        race(16, i -> (i % 2 == 0 ? world : restarted).tools.get("pay").callApproved(id));

    assertThat(outcomes).filteredOn(Outcome::isAllowed).hasSize(1);
    assertThat(outcomes)
        .filteredOn(outcome -> !outcome.isAllowed())
        .allSatisfy(outcome -> assertDenied(outcome, TICKET_CLOSED));
    assertThat(desk.open()).isEmpty();
  }

  @Test
  void anApprovedCallPassesEveryCheckAfresh() {
    String id = ticketOf(world.pay(grant, 1000)).id();
    assertAllowed(desk.approve(id, "finance"));
    assertAllowed(world.pay(grant, 1));
    assertDenied(world.pay(grant, 1000), BUDGET_EXCEEDED);

    grant.revoke("stop");
    assertDenied(world.tools.get("pay").callApproved(id), REVOKED);
    assertThat(desk.open()).isEmpty();
  }

  @Test
  void anApprovalDoesNotCoverARuleThatAskedLater() {
    Ticket before = ticketOf(world.pay(grant, 100));
    assertAllowed(desk.approve(before.id(), "finance"));
    assertAllowed(world.call(grant, "web"));

    assertThat(ticketOf(world.pay(grant, 100)).rules())
        .containsExactly("large", "untrusted-context");
    assertDenied(world.tools.get("pay").callApproved(before.id()), TICKET_CLOSED);
  }

  @Test
  void aTicketLapsesFifteenMinutesAfterItWasOpenedApprovedOrNot() {
    String id = ticketOf(world.pay(grant, 100)).id();
    world.advance(Duration.ofMinutes(14));
    assertAllowed(desk.approve(id, "finance"));
    world.advance(Duration.ofMinutes(1));

    assertDenied(desk.approve(id, "audit"), TICKET_CLOSED);
    assertDenied(world.pay(grant, 100), APPROVAL_REQUIRED);
    assertDenied(desk.approve("no-such-ticket", "finance"), TICKET_CLOSED);
  }

  @Test
  void aQuorumCountsDifferentPeopleAndIsNeverEmpty() {
    Grant careful = grantNeeding(2);
    String id = ticketOf(world.pay(careful, 100)).id();
    for (String sameName : List.of("kim", "kim", "KIM", "\uff4bim")) {
      assertThat(desk.approve(id, sameName).orElseThrow().isApproved()).isFalse();
    }
    assertDenied(world.pay(careful, 100), APPROVAL_REQUIRED);

    assertThat(desk.approve(id, "lee").orElseThrow().approvers()).containsExactly("kim", "lee");
    assertAllowed(world.pay(careful, 100));
    assertThatThrownBy(() -> grantNeeding(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> desk.approve(id, " ")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void noAgentOfTheTaskApprovesEvenOneThatJoinsAfterwards() {
    String id = ticketOf(world.pay(grant, 100)).id();
    assertDenied(desk.approve(id, "Buyer"), SELF_APPROVAL);
    assertAllowed(desk.approve(id, "accomplice"));
    assertAllowed(grant.delegate("accomplice", terms -> {}));

    assertDenied(world.pay(grant, 100), APPROVAL_REQUIRED);
    assertDenied(desk.approve(id, "accomplice"), SELF_APPROVAL);
  }

  @Test
  void aRejectedCallStaysRefusedAndAsksNobodyAgain() {
    String id = ticketOf(world.pay(grant, 100)).id();
    assertAllowed(desk.approve(id, "kim"));
    assertAllowed(desk.reject(id, "lee", "wrong vendor"));

    assertThat(assertDenied(world.pay(grant, 100), OVERSIGHT_REJECTED).explanation())
        .contains("wrong vendor");
    assertDenied(desk.approve(id, "kim"), TICKET_CLOSED);
    assertThat(heard).hasSize(1);
    assertThat(desk.open()).isEmpty();
  }
}
