package dev.darc.internal.memory;

import dev.darc.internal.format.Field;
import dev.darc.internal.task.Moment;
import dev.darc.internal.text.JsonWriter;
import dev.darc.json.Json;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import dev.darc.memory.Item;
import org.jspecify.annotations.Nullable;

/**
 * One write to a key.
 *
 * @param position in the key's stream, which with the stream names the version
 * @param value null unless the kind is {@code VALUE}
 * @param written when, in the writer's task
 * @param quarantinedBy the incident that hid it, or 0
 */
public record Version(
    long position,
    Item.Kind kind,
    @Nullable Json value,
    Label label,
    String grant,
    String agent,
    Moment written,
    long epoch,
    long quarantinedBy) {
  public boolean isQuarantined() {
    return quarantinedBy != 0;
  }

  Version quarantined(long incident) {
    return new Version(position, kind, value, label, grant, agent, written, epoch, incident);
  }

  static Version read(Field json, Levels levels) {
    return new Version(
        json.get("version").integer(),
        json.get("kind").string(Item.Kind::valueOf),
        json.find("value").map(Field::json).orElse(null),
        levels.read(json.get("label").json()),
        json.get("writer").string(),
        json.get("agent").string(),
        Moment.read(json.get("written")),
        json.get("epoch").integer(),
        json.find("quarantined_by").map(Field::integer).orElse(0L));
  }

  void writeMembers(JsonWriter out) {
    out.name("version")
        .value(position)
        .name("kind")
        .value(kind.name())
        .name("label")
        .raw(label.toJson().toBytes());
    out.name("writer").value(grant).name("agent").value(agent).name("epoch").value(epoch);
    written.writeMembers(out.name("written").beginObject());
    out.endObject();
    if (value != null) {
      out.name("value").raw(value.toBytes());
    }
    if (isQuarantined()) {
      out.name("quarantined_by").value(quarantinedBy);
    }
  }
}
