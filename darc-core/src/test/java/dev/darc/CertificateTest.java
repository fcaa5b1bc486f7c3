package dev.darc;

import static dev.darc.World.START;
import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.decision.Reason.CEILING_EXCEEDED;
import static dev.darc.decision.Reason.CERTIFICATE_INVALID;
import static dev.darc.decision.Reason.CYCLE;
import static dev.darc.decision.Reason.DEPTH_EXCEEDED;
import static dev.darc.decision.Reason.EXPIRED;
import static dev.darc.decision.Reason.INVOCATION_NOT_ALLOWED;
import static dev.darc.decision.Reason.REVOKED;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.contract.Contract;
import dev.darc.identity.Certificate;
import dev.darc.identity.Owner;
import dev.darc.identity.SigningKey;
import dev.darc.identity.TrustStore;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CertificateTest {
  static final Owner OWNER = Owner.user("user_1", "org_1");
  static final Instant NEXT_YEAR = START.plus(Duration.ofDays(365));

  private static final Contract ALL = Contract.named("all").allow("*").build();

  private final SigningKey key = SigningKey.generate();
  private final TrustStore trust = new TrustStore().trust(OWNER, key.publicKey());
  private final World world = new World(builder -> builder.trust(trust));

  static Certificate.Builder sociable(String agent) {
    return Certificate.forAgent(agent, OWNER)
        .integrations("crm")
        .actions("read")
        .maxClassification(Label.CONFIDENTIAL)
        .mayInvokeAgents()
        .invokedBy("a", "b", "c", "d")
        .maxDepth(3);
  }

  private void enroll(Certificate.Builder certificate) {
    assertAllowed(trust.enroll(certificate.sign(key, START, NEXT_YEAR)));
  }

  private Grant chainOf(String... agents) {
    Stream.of(agents).forEach(agent -> enroll(sociable(agent)));
    Grant grant =
        world.darc.grant(agents[0], Contract.named("roomy").allow("*").maxDepth(9).build());
    for (int i = 1; i < agents.length; i++) {
      grant = grant.delegate(agents[i], ALL).orElseThrow();
    }
    return grant;
  }

  @Test
  void internalTaintMayInvokeAConfidentialCeilingAndTheCalleeStartsInternal() {
    Grant caller = chainOf("a");
    enroll(sociable("b"));
    assertAllowed(world.call(caller, "wiki"));

    Grant callee = caller.delegate("b", ALL).orElseThrow();
    assertThat(callee.label()).isEqualTo(Label.INTERNAL);
    assertThat(callee.ceiling()).isEqualTo(Label.CONFIDENTIAL);
  }

  @Test
  void confidentialTaintMayNotInvokeAnInternalCeiling() {
    Grant caller = chainOf("a");
    enroll(sociable("b").maxClassification(Label.INTERNAL));
    assertDenied(world.call(caller.delegate("b", ALL).orElseThrow(), "crm"), CEILING_EXCEEDED);
    assertAllowed(world.call(caller, "crm"));

    assertDenied(caller.delegate("b", ALL), CEILING_EXCEEDED);
  }

  @Test
  void withADepthLimitOfThreeTheFourthCallIsRefused() {
    Grant third = chainOf("a", "b", "c", "d");
    enroll(sociable("e").maxDepth(9));

    assertDenied(third.delegate("e", ALL), DEPTH_EXCEEDED);
  }

  @Test
  void aToBToCToAIsRefused() {
    assertDenied(chainOf("a", "b", "c").delegate("a", ALL), CYCLE);
  }

  @Test
  void invokingNeedsTheConsentOfBothCertificates() {
    Grant caller = chainOf("a");
    enroll(Certificate.forAgent("hermit", OWNER).maxDepth(3));
    enroll(Certificate.forAgent("b", OWNER).invokedBy("a").maxDepth(3));
    enroll(sociable("c"));

    assertDenied(caller.delegate("stranger", ALL), CERTIFICATE_INVALID, "missing");
    assertDenied(caller.delegate("hermit", ALL), INVOCATION_NOT_ALLOWED, "can_be_invoked_by");
    assertDenied(
        caller.delegate("b", ALL).orElseThrow().delegate("c", ALL),
        INVOCATION_NOT_ALLOWED,
        "can_invoke_agents");
  }

  @Test
  void aCertificateLimitsToolsAndTimeAndStillDoesAfterARestart() {
    Certificate.Builder noCrm =
        Certificate.forAgent("a", OWNER).actions("read").maxClassification(Label.RESTRICTED);
    assertAllowed(trust.enroll(noCrm.sign(key, START, START.plusSeconds(60))));
    Grant grant = world.darc.grant("a", ALL);
    World restarted = world.otherNode();

    assertDenied(restarted.call(restarted.resume(grant), "crm"), TOOL_NOT_GRANTED);
    assertThat(restarted.resume(grant).ceiling())
        .isEqualTo(grant.ceiling())
        .isEqualTo(Label.INTERNAL);
    world.advance(Duration.ofSeconds(60));
    assertDenied(world.call(grant, "search"), EXPIRED);
    assertDenied(world.darc.principal("p").tryGrant("a", ALL), CERTIFICATE_INVALID, "expired");
  }

  @Test
  void aRuntimeWithoutTheTrustStoreIsNoWayRound() {
    World careless = new World(world.journal, builder -> {});

    assertDenied(careless.resume(chainOf("a")).delegate("anyone", ALL), CERTIFICATE_INVALID);
    assertDenied(
        world.darc.principal("default").resume(careless.darc.grant("anyone", ALL).id()),
        CERTIFICATE_INVALID);
  }

  @Test
  void aReformattedOrReorderedCertificateStillVerifies() {
    JsonObject signed =
        sociable("a").displayName("Caf\u00e9 \ud83d\ude00").sign(key, START, NEXT_YEAR).toJson();
    String reordered = new String(signed.toNormalBytes(), UTF_8);
    assertThat(reordered).isNotEqualTo(signed.toString()).contains("depth\":3");

    for (String text :
        List.of(
            reordered,
            "\uFEFF" + reordered.replace(",\"", ",\r\n  \""),
            reordered.replace("depth\":3", "depth\":3.0").replace("\u00e9", "\\u00e9"))) {
      assertAllowed(trust.enroll(text));
    }
  }

  @Test
  void aForgedOrMalformedCertificateIsRefusedWithItsReason() {
    Certificate real = sociable("a").sign(key, START, NEXT_YEAR);
    String text = real.toString();
    String signature = real.toJson().get("signature").asString().substring("ed25519:".length());
    SigningKey otherOwners = SigningKey.generate();
    trust.trust(Owner.user("user_2", "org_1"), otherOwners.publicKey());

    assertDenied(
        trust.enroll(text.replace("CONFIDENTIAL", "RESTRICTED")), CERTIFICATE_INVALID, "signature");
    assertDenied(
        trust.enroll(sociable("a").sign(SigningKey.generate(), START, NEXT_YEAR)),
        CERTIFICATE_INVALID,
        "signature");
    assertDenied(
        trust.enroll(sociable("a").sign(otherOwners, START, NEXT_YEAR)),
        CERTIFICATE_INVALID,
        "signature");
    assertDenied(trust.enroll(text.replace("org_1", "org_2")), CERTIFICATE_INVALID, "owner");
    assertDenied(
        trust.enroll(
            text.replace(
                signature,
                Base64.getEncoder()
                    .encodeToString(malleate(Base64.getDecoder().decode(signature))))),
        CERTIFICATE_INVALID,
        "signature");
    for (String malformed :
        List.of(
            "",
            "[]",
            text + text,
            text.replace("==\"", "\""),
            text.replaceFirst("\\{", "{\"agent_id\":\"b\","),
            text.replaceFirst("\\{", "{\"public_key\":\"mine\","),
            text.replace("\"agent_name\":\"a\"", "\"agent_name\":\"\\ud800\""),
            text.replace("depth\":3", "depth\":3.00000000000000000001"),
            text + " ".repeat(300_000),
            "[".repeat(99_999))) {
      assertDenied(trust.enroll(malformed), CERTIFICATE_INVALID, "malformed");
    }
    assertDenied(trust.verify(real, START.minusSeconds(1)), CERTIFICATE_INVALID, "not-yet-valid");
    assertDenied(trust.verify(real, NEXT_YEAR), CERTIFICATE_INVALID, "expired");
  }

  @Test
  void anOlderCertificateOrAnotherOwnersCannotReplaceTheEnrolledOne() {
    Certificate generous = sociable("a").sign(key, START.minusSeconds(9), NEXT_YEAR);
    Owner rival = Owner.user("rival", "org_2");
    trust.trust(rival, key.publicKey());
    assertAllowed(trust.enroll(generous));
    enroll(Certificate.forAgent("a", OWNER));

    assertDenied(trust.enroll(generous), CERTIFICATE_INVALID, "superseded");
    assertDenied(
        trust.enroll(Certificate.forAgent("a", rival).sign(key, START.plusSeconds(1), NEXT_YEAR)),
        CERTIFICATE_INVALID,
        "owner");
  }

  @Test
  void aRetiredKeysEarlierCertificatesLastAndARevokedKeysDoNot() {
    Grant child = chainOf("a", "b");
    SigningKey next = SigningKey.generate();
    trust.trust(OWNER, next.publicKey()).retire(OWNER, key.publicKey(), START.plusSeconds(1));
    world.advance(Duration.ofSeconds(1));

    assertDenied(
        trust.enroll(sociable("c").sign(key, world.now(), NEXT_YEAR)),
        CERTIFICATE_INVALID,
        "retired-key");
    assertAllowed(trust.enroll(sociable("c").sign(next, world.now(), NEXT_YEAR)));
    assertAllowed(world.darc.principal("p").tryGrant("a", ALL));
    Grant independent = world.darc.grant("c", ALL);

    world.otherNode().darc.revokeKey(key.publicKey(), "stolen");
    assertDenied(world.call(child, "search"), REVOKED);
    assertDenied(world.darc.principal("p").tryGrant("a", ALL), CERTIFICATE_INVALID, "revoked-key");
    assertAllowed(world.call(independent, "search"));
  }

  /** The other encoding of a signature: its scalar plus the order of the group. */
  static byte[] malleate(byte[] signature) {
    BigInteger order =
        BigInteger.ONE.shiftLeft(252).add(new BigInteger("27742317777372353535851937790883648493"));
    byte[] result = signature.clone();
    int carry = 0;
    for (int i = 0; i < 32; i++) {
      carry += (result[32 + i] & 0xff) + (order.shiftRight(8 * i).intValue() & 0xff);
      result[32 + i] = (byte) carry;
      carry >>= 8;
    }
    return result;
  }
}
