package dev.darc.benchmarks;

import static dev.darc.contract.Rule.arg;

import dev.darc.Darc;
import dev.darc.Grant;
import dev.darc.GuardedTool;
import dev.darc.contract.Contract;
import dev.darc.json.JsonObject;
import dev.darc.tool.Tool;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What grants and history cost on the heap, with the in-memory journal counted in. */
final class Heap {
  private static final int GRANTS = 100_000;
  private static final Contract BUYER =
      Contract.named("buyer").allow("pay_0", Team.rule(500)).budget("usd", 100_000).build();

  private Heap() {}

  static void idleGrants() {
    Contract helper =
        Contract.named("helper")
            .allow("pay_0", arg("amount").atMost(100))
            .budget("usd", 100)
            .build();
    perGrant(
        "delegated grant",
        darc -> {
          Grant root = darc.grant("root", BUYER);
          return i -> root.delegate("agent-" + i, helper).orElseThrow();
        });
    perGrant("root grant", darc -> i -> darc.principal("customer-" + i).grant("bot", BUYER));
    perGrant(
        "root grant with its conversation",
        darc -> i -> darc.conversation("customer-" + i, "chat").grant("bot", BUYER));
  }

  /**
   * Ten million calls in tasks of ten. Half the tasks are abandoned, and expire as the clock moves
   * on.
   */
  static void soak() throws Exception {
    AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
    Darc darc = Darc.builder().clock(now::get).inMemory();
    GuardedTool<JsonObject, String> pay =
        darc.guard(Tool.named("pay_0").costs("usd", "/amount"), args -> "paid");
    Payments payments = new Payments(1);
    long allowed = 0;
    for (int task = 1; task <= 1_000_000; task++) {
      Grant grant = darc.conversation("customer-" + task, "chat").grant("bot", BUYER);
      for (int call = 0; call < 10; call++) {
        allowed += pay.callJson(grant, payments.next().json()).isAllowed() ? 1 : 0;
      }
      if (task % 2 == 0) {
        grant.complete().orElseThrow();
      }
      now.updateAndGet(time -> time.plusSeconds(1));
      if (task % 100_000 == 0) {
        System.out.printf(
            Locale.ROOT,
            "%,d calls, %,d allowed: %d MB%n",
            task * 10,
            allowed,
            usedWith(darc) >> 20);
      }
    }
  }

  /** The first grants fill the runtime's bounded caches, so only the later ones are counted. */
  private static void perGrant(String kind, Function<Darc, IntFunction<Grant>> granting) {
    Darc darc = new Team(Darc.inMemory(), 1).darc;
    IntFunction<Grant> grant = granting.apply(darc);
    IntFunction<List<Grant>> batch =
        n -> IntStream.range(n * GRANTS, (n + 1) * GRANTS).mapToObj(grant).toList();
    long before = usedWith(List.of(darc, batch.apply(0).size()));
    long released = usedWith(List.of(darc, batch.apply(1).size()));
    long held = usedWith(List.of(darc, batch.apply(2)));
    System.out.printf(
        Locale.ROOT,
        "%s: %d bytes, or %d while the app holds its handle%n",
        kind,
        (released - before) / GRANTS,
        (held - released) / GRANTS);
  }

  /** The live heap, with something kept from being collected. */
  static long usedWith(Object kept) {
    try {
      System.gc();
      System.gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    } finally {
      Reference.reachabilityFence(kept);
    }
  }
}
