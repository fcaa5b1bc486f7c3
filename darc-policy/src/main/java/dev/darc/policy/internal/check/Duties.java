package dev.darc.policy.internal.check;

import dev.darc.contract.Obligation;
import dev.darc.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Duties that never open or never close. Only the grant and its descendants count, so no parent
 * helps.
 */
final class Duties {
  private Duties() {}

  static List<Flaw> in(Terms terms, Set<String> runnable) {
    List<Flaw> flaws = new ArrayList<>();
    for (Obligation obligation : terms.contract().obligations()) {
      if (obligation instanceof Obligation.Duty duty) {
        if (!runnable.contains(duty.after())) {
          flaws.add(flaw(duty, "after", "can never open", duty.after()));
        } else if (!runnable.contains(duty.call())) {
          flaws.add(flaw(duty, "call", "can never be closed", duty.call()));
        }
      }
    }
    return flaws;
  }

  private static Flaw flaw(Obligation.Duty duty, String key, String fate, String tool) {
    return new Flaw(
        Flaw.at("obligations", duty.name(), key),
        "the duty %s %s, since the contract cannot run %s. Allow that tool, or remove the duty"
            .formatted(Words.quote(duty.name()), fate, Words.quote(tool)));
  }
}
