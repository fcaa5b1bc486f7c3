package dev.darc.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.darc.internal.format.Times;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One recorded event, for listeners and audits. Its payload is parsed when first asked for. */
public final class Event {
  private final String stream;
  private final Entry entry;
  private volatile @Nullable JsonObject payload;

  /** Reads an entry that has not been erased. */
  public Event(String stream, Entry entry) {
    if (entry.isErased()) {
      throw new IllegalArgumentException("an erased entry holds no event");
    }
    this.stream = stream;
    this.entry = entry;
  }

  public String stream() {
    return stream;
  }

  public long position() {
    return entry.position();
  }

  public Hash hash() {
    return entry.hash();
  }

  /** Such as {@code call-admitted}. The manual lists the types and their members. */
  public String type() {
    return payload().get("type").asString();
  }

  public Instant time() {
    return Times.fromMicros(payload().get("at").asNumber().longValueExact());
  }

  /** Everything that was stored. */
  public JsonObject payload() {
    JsonObject parsed = payload;
    if (parsed == null) {
      parsed = JsonLimits.NONE.parse(new String(entry.bytes(), UTF_8)).asObject();
      payload = parsed;
    }
    return parsed;
  }

  @Override
  public String toString() {
    return stream + "#" + position() + " " + payload();
  }
}
