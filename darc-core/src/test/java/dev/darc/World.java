package dev.darc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.decision.Ticket;
import dev.darc.journal.Event;
import dev.darc.journal.Journal;
import dev.darc.journal.MemoryJournal;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.tool.Effect;
import dev.darc.tool.Tool;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A runtime with a manual clock and tools that only note that they ran. */
final class World {
  static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

  static final List<Tool<JsonObject>> TOOLS =
      List.of(
          Tool.named("pay").costs("usd", "/amount"),
          Tool.named("search").effect(Effect.READ),
          Tool.named("verify").effect(Effect.READ),
          Tool.named("receipt"),
          Tool.named("sms"),
          Tool.named("post"),
          Tool.named("notify").safeWhenUntrusted(),
          Tool.named("web").effect(Effect.READ).untrusted(),
          Tool.named("wiki").effect(Effect.READ).classification(Label.INTERNAL),
          Tool.named("crm")
              .effect(Effect.READ)
              .classification(Label.CONFIDENTIAL)
              .integration("crm")
              .action("read"));

  final Darc darc;
  final Journal journal;
  final Queue<String> ran = new ConcurrentLinkedQueue<>();
  final Queue<Event> events = new ConcurrentLinkedQueue<>();
  final Map<String, GuardedTool<JsonObject, String>> tools = new HashMap<>();
  private final AtomicReference<Instant> time;
  private final Consumer<DarcBuilder> options;

  World() {
    this(builder -> {});
  }

  World(Consumer<DarcBuilder> options) {
    this(new MemoryJournal(), options);
  }

  World(Journal journal, Consumer<DarcBuilder> options) {
    this(journal, new AtomicReference<>(START), options);
  }

  private World(Journal journal, AtomicReference<Instant> time, Consumer<DarcBuilder> options) {
    this.journal = journal;
    this.time = time;
    this.options = options;
    darc = Darc.builder().clock(time::get).onEvent(events::add).with(options).open(journal);
    for (Tool<JsonObject> tool : TOOLS) {
      tools.put(
          tool.name(),
          darc.guard(
              tool,
              args -> {
                ran.add(tool.name());
                return "done";
              }));
    }
  }

  /** Another runtime on the same journal and clock: a second node, or this one restarted. */
  World otherNode() {
    return new World(journal, time, options);
  }

  /** A runtime on the same clock, with a journal of its own. */
  World neighbour(Consumer<DarcBuilder> itsOptions) {
    return new World(new MemoryJournal(), time, itsOptions);
  }

  Grant resume(Grant grant) {
    return darc.principal(grant.principal()).resume(grant.id()).orElseThrow();
  }

  Instant now() {
    return time.get();
  }

  void advance(Duration duration) {
    time.updateAndGet(now -> now.plus(duration));
  }

  Outcome<String> call(Grant grant, String tool) {
    return call(grant, tool, "{}");
  }

  /** Single quotes stand for double ones. */
  Outcome<String> call(Grant grant, String tool, String json) {
    return tools.get(tool).callJson(grant, json.replace('\'', '"'));
  }

  Outcome<String> pay(Grant grant, Object amount) {
    return call(grant, "pay", "{'amount':" + amount + "}");
  }

  List<JsonObject> events(String type) {
    return events.stream().filter(event -> event.type().equals(type)).map(Event::payload).toList();
  }

  static void assertAllowed(Outcome<?> outcome) {
    assertThat(outcome).isInstanceOf(Outcome.Allowed.class);
  }

  @CanIgnoreReturnValue
  static Denial assertDenied(Outcome<?> outcome, Reason reason) {
    assertThat(outcome.denial().map(Denial::reason)).as("%s", outcome).contains(reason);
    return outcome.denial().orElseThrow();
  }

  @CanIgnoreReturnValue
  static Denial assertDenied(Outcome<?> outcome, Reason reason, String rule) {
    Denial denial = assertDenied(outcome, reason);
    assertThat(denial.rule()).as("%s", outcome).isEqualTo(rule);
    return denial;
  }

  static Ticket ticketOf(Outcome<?> outcome) {
    assertThat(outcome).isInstanceOf(Outcome.AwaitingApproval.class);
    return ((Outcome.AwaitingApproval<?>) outcome).ticket();
  }

  /** Starts the work on many threads at once, and gathers the results. */
  static <T> List<T> race(int threads, IntFunction<T> work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Callable<T>> jobs =
          IntStream.range(0, threads)
              .<Callable<T>>mapToObj(
                  i ->
                      () -> {
                        start.await();
                        return work.apply(i);
                      })
              .toList();
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(jobs)) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }
}
