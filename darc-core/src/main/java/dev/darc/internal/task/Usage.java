package dev.darc.internal.task;

import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.text.JsonWriter;
import dev.darc.json.Json;
import dev.darc.json.JsonLimits;

/**
 * What a grant has used of its budget and its call limits, as snapshots and reassignments write it.
 */
public final class Usage {
  private Usage() {}

  public static Json of(Node grant) {
    JsonWriter out = new JsonWriter().beginObject();
    write(grant, out);
    return JsonLimits.NONE.parse(out.endObject().toString());
  }

  static void write(Node grant, JsonWriter out) {
    Charge.write(
        "left",
        grant.accounts.entrySet().stream()
            .map(e -> new Charge(e.getKey(), e.getValue().left))
            .toList(),
        out);
    if (!grant.counts.isEmpty()) {
      out.name("counts")
          .objects(
              grant.counts.entrySet(),
              (count, into) ->
                  into.name("key")
                      .value(count.getKey())
                      .name("total")
                      .value(count.getValue().total)
                      .name("times")
                      .array(
                          count.getValue().times,
                          (time, list) -> list.value(Times.toMicros(time))));
    }
  }

  /**
   * Sets the grant's own accounts and counts. Its ancestors' were charged when the calls were made.
   */
  static void restore(Node grant, Field json) {
    Charge.read(json, "left").forEach(left -> grant.account(left.axis()).left = left.amount());
    for (Field each : json.itemsOf("counts")) {
      CallCount count = grant.count(each.get("key").string());
      count.total = each.get("total").integer();
      each.itemsOf("times").forEach(time -> count.times.add(time.time()));
    }
  }
}
