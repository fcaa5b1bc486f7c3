package dev.darc.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryScenarioTest {
  private static String with(String steps) {
    return """
        contracts:
          notes: {memory: {read: [/n], write: [/n]}}
        scenarios:
        - name: s
          steps:
          - {grant: notes, as: a}
          - {grant: notes, as: b}
          - {grant: notes, as: c}
        """
        + steps.indent(2);
  }

  private static List<String> surprises(String steps) {
    return Samples.failures(Samples.policy(with(steps))).stream()
        .map(failure -> failure.expected() + " / " + failure.actual())
        .toList();
  }

  @Test
  void aReadIsComparedAsJsonAndAMismatchShowsBothValues() {
    assertThat(
            surprises(
                """
                - {write: /n/x, by: a, value: {p: 1, q: [NO]}}
                - {read: /n/x, by: b, value: {q: [NO], p: 1.0}}
                - {write: /n/x, by: a, value: 1}
                - {read: /n/x, by: b, value: "1"}
                - {read: /n/y, by: b, value: 1}
                """))
        .containsExactly("the value \"1\" / the value 1", "the value 1 / NOT_FOUND");
  }

  @Test
  void nullIsAValueAndAnOmittedOneIsWrittenAsNullAndReadAsAnything() {
    assertThat(
            surprises(
                """
                - {write: /n/x, by: a}
                - {read: /n/x, by: b, value: null}
                - {write: /n/x, by: a, value: 5}
                - {read: /n/x, by: b}
                - {read: /n/x, by: b, value: null}
                - {write: /n/x, by: a, value: null}
                - {read: /n/x, by: b, value: 5}
                """))
        .containsExactly("the value null / the value 5", "the value 5 / the value null");
  }

  @Test
  void theLastCleanVersionOutlivesTheContainmentOfAnEndedGrant() {
    assertThat(
            surprises(
                """
                - {write: /n/x, by: a, value: good}
                - {write: /n/x, by: b, value: bad}
                - {complete: b}
                - {contain: b}
                - {contain: b}
                - {read: /n/x, by: c, last_clean: false, expect: QUARANTINED}
                - {read: /n/x, by: c, value: bad, expect: QUARANTINED}
                - {read: /n/x, by: c, last_clean: true, value: good}
                """))
        .isEmpty();
  }

  @Test
  void aKeyIsJudgedByTheRuntimeAndNotByTheLoader() {
    assertThat(
            surprises(
                """
                - {write: n/x, by: a, expect: MALFORMED_ARGUMENTS}
                - {read: /other, by: a, expect: OUT_OF_SCOPE}
                """))
        .isEmpty();
  }
}
