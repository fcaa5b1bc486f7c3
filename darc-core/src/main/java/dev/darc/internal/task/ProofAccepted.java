package dev.darc.internal.task;

import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;

/**
 * A token's holder proved itself. The task remembers the proof for as long as it could be fresh.
 *
 * @param proof a hash of the proof
 */
public record ProofAccepted(Node grant, String proof, Instant stale) implements TaskEvent {
  static ProofAccepted read(Node grant, Field json) {
    return new ProofAccepted(grant, json.get("proof").string(), json.get("stale").time());
  }

  @Override
  public String type() {
    return "token-accepted";
  }

  @Override
  public void writeDetails(JsonWriter out) {
    out.name("proof").value(proof).name("stale").value(Times.toMicros(stale));
  }

  @Override
  public void change(Task task, long position, Instant time) {
    if (task.proofs.isEmpty()) {
      task.proofs = new LinkedHashMap<>();
    }
    for (Iterator<ProofAccepted> oldest = task.proofs.values().iterator();
        oldest.hasNext() && !oldest.next().stale.isAfter(time); ) {
      oldest.remove();
    }
    task.proofs.put(proof, this);
  }
}
