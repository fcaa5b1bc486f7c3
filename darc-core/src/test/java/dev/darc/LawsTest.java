package dev.darc;

import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static dev.darc.decision.Reason.WRITE_DOWN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.Contracts.Call;
import dev.darc.contract.Contract;
import dev.darc.decision.Hop;
import dev.darc.decision.Outcome;
import dev.darc.identity.SigningKey;
import dev.darc.json.Json;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

class LawsTest {
  private static final String SEED = "20270101";

  @Provide
  Arbitrary<Contract> contracts() {
    return Contracts.contracts();
  }

  @Provide
  Arbitrary<List<Call>> calls() {
    return Contracts.calls().list().ofMinSize(3).ofMaxSize(10);
  }

  /** Says how often the law's premise held, and fails if that was too seldom to mean anything. */
  private static void cover(boolean premise, double percent) {
    Statistics.collect(premise);
    Statistics.coverage(coverage -> coverage.check(true).percentage(seen -> seen > percent));
  }

  /**
   * Shadow mode lets the child be made whatever it asks for, so this holds without the escalation
   * check.
   */
  @Property(seed = SEED, tries = 600)
  void aChildIsNeverAllowedWhatItsParentIsRefused(
      @ForAll("contracts") Contract parent,
      @ForAll("contracts") Contract child,
      @ForAll("calls") List<Call> calls) {
    World shadow = new World(DarcBuilder::shadowModeEnforcingNothing);
    World world =
        new World(
            shadow.journal,
            builder ->
                Stream.of(parent, child)
                    .flatMap(terms -> terms.conditions().stream())
                    .forEach(builder::condition));
    Grant actingItself = world.darc.grant("parent", parent);
    Grant delegate =
        world.resume(shadow.darc.grant("parent", parent).delegate("child", child).orElseThrow());

    boolean any = false;
    for (Call call : calls) {
      if (world.call(delegate, call.tool(), call.json()).isAllowed()) {
        assertAllowed(world.call(actingItself, call.tool(), call.json()));
        any = true;
      }
    }
    cover(any, 30);
  }

  @Property(seed = SEED, tries = 400)
  void noOmissionWidensAnything(
      @ForAll("contracts") Contract parent, @ForAll("calls") List<Call> calls) {
    World world = new World();
    Grant actingItself = world.darc.grant("parent", parent);
    Outcome<Grant> silent =
        world
            .darc
            .grant("parent", parent)
            .delegate("child", terms -> terms.allow("*").inheritBudget());
    Outcome<Grant> noBudget =
        world.darc.grant("parent", parent).delegate("child", terms -> terms.allow("*"));
    Outcome<Grant> empty = world.darc.grant("parent", parent).delegate("child", terms -> {});

    cover(silent.isAllowed(), 80);
    for (Call call : silent.isAllowed() ? calls : List.<Call>of()) {
      assertThat(verdict(world.call(silent.orElseThrow(), call.tool(), call.json())))
          .isEqualTo(verdict(world.call(actingItself, call.tool(), call.json())));
      assertDenied(world.call(empty.orElseThrow(), call.tool(), call.json()), TOOL_NOT_GRANTED);
      Outcome<String> unused = world.call(noBudget.orElseThrow(), call.tool(), call.json());
      assertThat(noBudget.orElseThrow().spent("usd")).isZero();
      assertThat(silent.orElseThrow().expires()).isEqualTo(actingItself.expires());
    }
  }

  @Property(seed = SEED, tries = 300)
  void admittedCostsNeverTotalMoreThanAnyAncestorsLimit(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World();
    List<Grant> grants =
        new ArrayList<>(
            List.of(
                world.darc.grant(
                    "0", Contract.named("root").allow("pay").budget("usd", 40).build())));
    Map<String, Integer> paidBeneath = new HashMap<>();
    boolean refused = false;

    for (int step = 1; step < 40; step++) {
      Grant grant = grants.get(random.nextInt(grants.size()));
      int amount = random.nextInt(12);
      if (random.nextInt(3) == 0) {
        Outcome<Boolean> unused =
            grant
                .delegate("agent-" + step, terms -> terms.allow("pay").budget("usd", amount * 3))
                .map(grants::add);
        continue;
      }
      boolean fits =
          grant.chain().stream()
              .allMatch(
                  hop ->
                      paidBeneath.getOrDefault(hop.grant(), 0) + amount
                          <= hop.contract().budget().get("usd").intValue());
      assertThat(world.pay(grant, amount).isAllowed()).isEqualTo(fits);
      grant.chain().forEach(hop -> paidBeneath.merge(hop.grant(), fits ? amount : 0, Integer::sum));
      refused |= !fits;
    }
    World restarted = world.otherNode();
    grants.forEach(
        grant ->
            assertThat(restarted.resume(grant).spent("usd").intValue())
                .isEqualTo(paidBeneath.getOrDefault(grant.id(), 0)));
    cover(refused, 80);
  }

  @Property(seed = SEED, tries = 300)
  void nothingUnderARevokedGrantIsAdmittedAndEverythingElseIs(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World();
    World other = world.otherNode();
    Contract search = Contract.named("search").allow("search").maxDepth(50).build();
    List<Grant> grants = new ArrayList<>(List.of(world.darc.grant("0", search)));
    for (int i = 1; i < 15; i++) {
      grants.add(
          grants.get(random.nextInt(grants.size())).delegate("agent-" + i, search).orElseThrow());
    }
    Set<String> revoked = new HashSet<>();

    for (int i = 0; i < 3; i++) {
      String id = grants.get(random.nextInt(grants.size())).id();
      (random.nextBoolean() ? world : other).darc.revoke(id, "at random");
      revoked.add(id);
      for (Grant grant : grants) {
        assertThat(world.call(grant, "search").isAllowed())
            .isEqualTo(
                world.darc.audit().chain(grant.id()).stream()
                    .map(Hop::grant)
                    .noneMatch(revoked::contains));
      }
    }
  }

  @Property(seed = SEED, tries = 300)
  void aTokenPassesExactlyTheChainsThatInProcessDelegationDoes(
      @ForAll("contracts") Contract parent,
      @ForAll("contracts") Contract child,
      @ForAll boolean cycle,
      @ForAll("calls") List<Call> calls) {
    SigningKey key = SigningKey.generate();
    World world =
        new World(builder -> builder.issueTokens(key).acceptTokens("here", key.publicKey()));
    TokenHolder holder = new TokenHolder(key, world::now);
    String agent = cycle && calls.size() == 3 ? "parent" : "child";
    String token =
        world
            .darc
            .tokens()
            .export(world.darc.grant("parent", parent), key.publicKey())
            .orElseThrow();

    Outcome<Grant> local = world.darc.grant("parent", parent).delegate(agent, child);
    Outcome<Grant> carried =
        world
            .darc
            .tokens()
            .accept(holder.present(holder.delegate(token, agent, child, key.publicKey()), "here"));

    assertThat(verdict(carried)).isEqualTo(verdict(local));
    cover(local.isAllowed(), 20);
    for (Call call : local.isAllowed() ? calls : List.<Call>of()) {
      assertThat(verdict(world.call(carried.orElseThrow(), call.tool(), call.json())))
          .isEqualTo(verdict(world.call(local.orElseThrow(), call.tool(), call.json())));
    }
  }

  @Property(seed = SEED, tries = 300)
  void aContractIsReadBackAsItWasWritten(@ForAll("contracts") Contract contract) {
    assertThat(
            Contract.fromJson(
                "random",
                Json.parse(contract.toJson().toString()),
                Levels.DEFAULT,
                text -> call -> false))
        .isEqualTo(contract);
  }

  /**
   * The model here knows nothing of labels. It tracks who could know the secret: a hand-off or a
   * message carries all that its sender knows, a child may report at any moment, and roots share
   * their chat.
   */
  @Property(seed = SEED, tries = 600)
  void noSequenceOfHandOffsGetsASecretToALowerDestination(@ForAll long seed) {
    Random random = new Random(seed);
    World world = new World();
    Secret secret = new Secret();
    List<Grant> grants = new ArrayList<>();
    boolean stopped = false;

    for (int step = 0; step < 40; step++) {
      String agent = "agent-" + random.nextInt(5);
      Contract.Builder terms = Contract.named("c").allow("*");
      Contract contract =
          random.nextInt(4) == 0 ? terms.ceiling(Label.INTERNAL).build() : terms.build();
      Grant grant = grants.isEmpty() ? null : grants.get(random.nextInt(grants.size()));
      Grant peer = grants.isEmpty() ? null : grants.get(random.nextInt(grants.size()));
      String chat = "chat-" + random.nextInt(3);
      Outcome<?> unused =
          switch (grant == null ? 0 : random.nextInt(12)) {
            case 0, 1 ->
                world
                    .darc
                    .conversation("kim", chat)
                    .tryGrant(agent, contract)
                    .map(root -> grants.add(secret.root(root, chat)));
            case 2, 3, 4, 5 ->
                grant
                    .delegate(agent, contract)
                    .map(child -> grants.add(secret.child(grant, child)));
            case 6, 7 -> grant.send(peer, "all I know").map(sent -> secret.tell(grant, peer));
            case 8 -> grant.complete();
            case 9 -> new Outcome.Allowed<>(world.darc.revoke(grant.id(), "at random"));
            default -> world.call(grant, "crm").map(read -> secret.knowers.add(Secret.mind(grant)));
          };
      secret.spread();
      for (Grant each : grants) {
        if (secret.knowers.contains(Secret.mind(each)) && each.stands()) {
          assertDenied(world.call(each, "post"), WRITE_DOWN);
          assertDenied(each.output("anywhere", "anyone", "the secret"), WRITE_DOWN);
          stopped = true;
        }
      }
    }
    cover(stopped, 70);
  }

  private static final class Secret {
    final Set<String> knowers = new HashSet<>();
    private final Map<Grant, String> reportsTo = new HashMap<>();
    private final Map<Grant, String> chats = new HashMap<>();

    static String mind(Grant grant) {
      return grant.task() + "/" + grant.agent();
    }

    Grant root(Grant root, String chat) {
      chats.put(root, chat);
      reportsTo.put(root, chat);
      return root;
    }

    Grant child(Grant parent, Grant child) {
      reportsTo.put(child, mind(parent));
      tell(mind(parent), mind(child));
      return child;
    }

    boolean tell(Grant from, Grant to) {
      return tell(mind(from), mind(to));
    }

    @CanIgnoreReturnValue
    boolean tell(String from, String to) {
      return knowers.contains(from) && knowers.add(to);
    }

    void spread() {
      for (int known = -1; known != knowers.size(); ) {
        known = knowers.size();
        reportsTo.forEach(
            (grant, above) -> {
              if (grant.stands()) {
                tell(mind(grant), above);
                tell(chats.get(grant), mind(grant));
              }
            });
      }
    }
  }

  private static String verdict(Outcome<?> outcome) {
    return outcome.denial().map(denial -> denial.reason() + " " + denial.rule()).orElse("allowed");
  }
}
