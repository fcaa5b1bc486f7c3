package dev.darc.benchmarks;

import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * The reference rule and inputs for it. A payment is at most 500, in one of 2 currencies, to one of
 * 5 recipients, with a memo of at most 200 characters. About one input in five breaks one of those.
 */
final class Payments {
  static final List<String> CURRENCIES = List.of("USD", "EUR");
  static final List<String> RECIPIENTS = List.of("acme", "globex", "initech", "umbrella", "hooli");

  /** What a tool takes. */
  public record Payment(long amount, String currency, String recipient, String memo) {
    boolean isAllowed() {
      return amount <= 500
          && CURRENCIES.contains(currency)
          && RECIPIENTS.contains(recipient)
          && memo.length() <= 200;
    }
  }

  /** One call, in the forms that the benchmarks start from. */
  record Input(
      String tool, Payment payment, String json, JsonObject parsed, Map<String, Object> map) {}

  private final Input[] inputs;
  private int next;

  /** Calls spread evenly over so many tools. */
  Payments(int tools) {
    this(tools, 1024);
  }

  /** The count must be a power of two. */
  Payments(int tools, int count) {
    inputs = new Input[count];
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < count; i++) {
      int flaw = random.nextInt(20);
      Payment payment =
          new Payment(
              random.nextInt(1, 501) + (flaw == 0 ? 500 : 0),
              flaw == 1 ? "GBP" : CURRENCIES.get(random.nextInt(2)),
              flaw == 2 ? "wayne" : RECIPIENTS.get(random.nextInt(5)),
              "invoice "
                  + random.nextInt(1_000_000)
                  + " x".repeat(flaw == 3 ? 100 : random.nextInt(10)));
      String json = Json.from(payment).toString();
      int tool = i * 383 % tools;
      inputs[i] =
          new Input(toolName(tool), payment, json, Json.parse(json).asObject(), Peers.parse(json));
    }
  }

  static String toolName(int index) {
    return "pay_" + index;
  }

  Input next() {
    return inputs[next++ & (inputs.length - 1)];
  }

  /** Fails unless a side gives the rule's verdict on every input. */
  void check(Predicate<Input> allows) {
    for (Input input : inputs) {
      if (allows.test(input) != input.payment.isAllowed()) {
        throw new IllegalStateException("the wrong verdict on " + input.json);
      }
    }
  }
}
