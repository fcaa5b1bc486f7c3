package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.contract.Contract;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.identity.Certificate;
import dev.darc.identity.Owner;
import dev.darc.identity.SigningKey;
import dev.darc.identity.TrustStore;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorCommandsTest extends ShopTest {
  private String onlyTicket() {
    List<String> ids = shop.operator("approvals", "list", "--json").each("/tickets", "id");
    assertThat(ids).hasSize(1);
    return ids.get(0);
  }

  @Test
  void aCallRunsOnceWhenItsQuorumHasApproved() {
    Grant grant = shop.grant("kim", "buyer");
    assertThat(shop.pay(grant, 200).isAllowed()).isFalse();
    String ticket = onlyTicket();

    shop.operator("approvals", "approve", ticket, "--by", "buyer").assertRefused("SELF_APPROVAL");
    assertThat(shop.operator("approvals", "approve", ticket, "--by", "dana").succeeded().out())
        .contains("needs 1 more approval");
    assertThat(shop.pay(grant, 200).isAllowed()).isFalse();
    shop.operator("approvals", "approve", ticket, "--by", "eli").succeeded();

    assertThat(shop.pay(grant, 200).isAllowed()).isTrue();
    shop.operator("approvals", "approve", ticket, "--by", "fay").assertRefused("TICKET_CLOSED");
  }

  @Test
  void aRejectedTicketCannotBeApproved() {
    assertThat(shop.pay(shop.grant("kim", "buyer"), 200).isAllowed()).isFalse();
    String ticket = onlyTicket();

    shop.operator("approvals", "reject", ticket, "--by", "dana", "--reason", " ")
        .assertUnusable("empty");
    shop.operator("approvals", "reject", ticket, "--by", "dana", "--reason", "too dear")
        .succeeded();

    shop.operator("approvals", "approve", ticket, "--by", "eli").assertRefused("TICKET_CLOSED");
  }

  @Test
  void anApproverSeesEveryCharacterOfTheArgumentsAsText() {
    String args = "{\"amount\":200,\"memo\":\"\\u001b[2J\\n\\u009b\\u202e\\u200b\\udb40\\udc41\"}";
    assertThat(shop.pay(shop.grant("kim", "buyer"), args).isAllowed()).isFalse();

    assertThat(shop.operator("approvals", "list").out())
        .matches("[ -~\n]*")
        .contains("\\udb40\\udc41");
    assertThat(shop.operator("audit", "export").out()).matches("[ -~\n]*").contains("\\u202e");
    assertThat(shop.operator("approvals", "list", "--json").at("/tickets/0/args"))
        .isEqualTo(Json.parse(args));
    assertThat(shop.operator("approvals", "list", "--principal", "lee").out())
        .isEqualTo("0 open tickets\n");
  }

  @Test
  void aRevokedGrantStopsInTheRunningAppAndItsParentGoesOn() {
    Grant boss = shop.grant("kim", "boss");
    Grant aide = shop.delegate(boss, "aide");

    shop.operator("revoke", "--grant", boss.task() + ".9", "--reason", "r")
        .assertRefused("NOT_FOUND");
    shop.operator("revoke", "--grant", aide.id(), "--agent", "boss", "--reason", "r")
        .assertUnusable("mutually exclusive");
    shop.operator("revoke", "--grant", aide.id(), "--reason", "r").succeeded();

    assertThat(shop.pay(aide, 1).denial().map(Denial::reason)).hasValue(Reason.REVOKED);
    assertThat(shop.pay(boss, 1).isAllowed()).isTrue();
  }

  @Test
  void aRevokedAgentGetsNoGrantUntilItIsReinstated() {
    Grant old = shop.grant("kim", "buyer");

    assertThat(shop.operator("revoke", "--agent", "byuer", "--reason", "r").err())
        .contains("Check the name");
    assertThat(shop.operator("revoke", "--agent", "buyer", "--reason", "r").succeeded().err())
        .isEmpty();
    assertThat(shop.tryGrant("lee", "buyer").isAllowed()).isFalse();
    shop.operator("reinstate", "--agent", "buyer").succeeded();

    assertThat(shop.tryGrant("lee", "buyer").isAllowed()).isTrue();
    assertThat(old.stands()).isFalse();
  }

  @Test
  void aRevokedKeyEndsTheGrantsThatRestOnIt() throws IOException {
    SigningKey key = SigningKey.generate();
    Owner owner = Owner.user("kim", "shop");
    TrustStore trust = new TrustStore().trust(owner, key.publicKey());
    trust
        .enroll(
            Certificate.forAgent("buyer", owner)
                .sign(key, Instant.EPOCH, Instant.now().plusSeconds(3600)))
        .orElseThrow();
    Path pem = Files.writeString(folder.resolve("owner.pub"), key.publicKey().toPem());

    try (Darc certified = Darc.builder().trust(trust).open(JdbcJournal.sqlite(file))) {
      Grant grant = certified.grant("buyer", Contract.named("idle").build());
      shop.operator("revoke", "--public-key", pem, "--reason", "stolen").succeeded();
      assertThat(grant.stands()).isFalse();
    }
  }

  @Test
  void aCallInWhichNothingHappenedIsRefundedOnce() {
    Grant grant = shop.grant("kim", "buyer");
    shop.startPaying(grant, 40);
    assertThat(shop.operator("calls", "list").out()).contains("buyer called pay for kim  40 usd");
    assertThat(shop.operator("calls", "list", "--older-than", "1d").out())
        .isEqualTo("0 unsettled calls\n");
    String call = shop.operator("calls", "list", "--json").at("/calls/0/id").asString();

    shop.operator("calls", "resolve", call, "--as", "maybe", "--by", "dana")
        .assertUnusable("--as takes");
    shop.operator("calls", "resolve", call, "--as", "nothing-happened", "--by", "dana").succeeded();
    shop.operator("calls", "resolve", call, "--as", "nothing-happened", "--by", "dana")
        .assertRefused("NOT_FOUND");

    assertThat(grant.remaining("usd")).isEqualByComparingTo("500");
  }
}
