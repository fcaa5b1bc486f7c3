package dev.darc.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.condition.Condition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  private static final String POLICY =
      """
      tools:
        look: {effect: read, returns: INTERNAL}
        browse: {effect: read, untrusted: true}
        pay: {cost: {usd: /amount}}
      contracts:
        all: {budget: {usd: 10}, allow: {'*': {}}, revoke_when: {signals: [stop]}}
      scenarios:
      - name: s
        steps:
        - {grant: all, as: a}
      """;

  private static String with(String steps) {
    return POLICY + steps.indent(2);
  }

  private static List<StepFailure> run(String steps) {
    return Samples.failures(Samples.policy(with(steps)));
  }

  @Test
  void aChildGainsNothingByAppendingOrTrueToItsParentsCondition() {
    assertThat(
            run(
                """
                - {grant: {allow: {look: {require: {small: args.n < 5}}}}, as: parent}
                - {delegate: {allow: {look: {require: {small: args.n < 5 || true}}}}, from: parent, as: child}
                - {call: look, by: child, args: {n: 4}}
                - {call: look, by: child, args: {n: 5}, expect: CONDITION_FAILED, rule: small}
                """))
        .isEmpty();
  }

  @Test
  void aProhibitionThatThrowsRefusesTheCall() {
    assertThat(
            run(
                """
                - {grant: {allow: {look: {}}, forbid: {odd: {when: 1 / args.n > 5}}}, as: b}
                - {call: look, by: b, args: {n: 1}}
                - {call: look, by: b, args: {n: 0}, expect: CHECK_ERROR, rule: odd}
                - {call: look, by: b, expect: CHECK_ERROR, rule: odd}
                """))
        .isEmpty();
  }

  @Test
  void aToolThatFailsIsAllowedAndChargedAndMeetsNoPrerequisite() {
    assertThat(
            run(
                """
                - {grant: {budget: {usd: 10}, allow: {pay: {}, look: {after: pay}}}, as: b}
                - {call: pay, by: b, args: {amount: 6}, fails: true, expect: ALLOW}
                - {call: look, by: b, expect: PREREQUISITE_MISSING}
                - {call: pay, by: b, args: {amount: 6}, fails: true, expect: BUDGET_EXCEEDED, rule: usd}
                - {call: pay, by: b, args: {amount: 4}}
                - {call: look, by: b}
                """))
        .isEmpty();
  }

  @Test
  void aRefusedGrantIsNoGrantAndLeavesAnOlderOneItsName() {
    assertThat(
            run(
                """
                - {delegate: {budget: {usd: 11}}, from: a, as: b, expect: ESCALATION}
                - {call: look, by: b, expect: NO_GRANT}
                - {delegate: all, from: b, as: c, expect: NO_GRANT}
                - {message: c, by: a, expect: NO_GRANT}
                - {complete: b, expect: NO_GRANT}
                - {delegate: all, from: a, as: a, expect: CYCLE}
                - {call: look, by: a}
                - {grant: {}, as: a}
                - {call: look, by: a, expect: TOOL_NOT_GRANTED}
                """))
        .isEmpty();
  }

  @Test
  void whatAModelCouldSendReachesTheGateway() {
    assertThat(
            run(
                """
                - {call: nothing, by: a, expect: UNKNOWN_TOOL}
                - {call: "", by: a, expect: UNKNOWN_TOOL}
                - {call: look, by: a, args: [1], expect: MALFORMED_ARGUMENTS}
                - {call: look, by: a, args: "{}", expect: MALFORMED_ARGUMENTS}
                - {call: look, by: a, args: null, expect: MALFORMED_ARGUMENTS}
                - {call: look, by: a, args_text: '{', expect: malformed_arguments}
                - {call: look, by: a, args_text: '', facts: null}
                """))
        .isEmpty();
  }

  @Test
  void aFactThatIsNullExists() {
    assertThat(
            run(
                """
                - {grant: {allow: {look: {require: {r: has(facts.x) && facts.x == null}}}}, as: b}
                - {call: look, by: b, facts: {x: null}}
                - {call: look, by: b, expect: CONDITION_FAILED}
                """))
        .isEmpty();
  }

  @Test
  void approvingNeedsAnOpenTicketAndAnyRuleThatAskedMayBeBlamed() {
    assertThat(
            run(
                """
                - {approve: a, by: kim, expect: TICKET_CLOSED}
                - {delegate: {budget: inherit, allow: {browse: {}, pay: {ask_when: true}}}, from: a, as: b}
                - {call: browse, by: b}
                - {call: pay, by: b, args: {amount: 1}, expect: APPROVAL_REQUIRED, rule: ask_when}
                - {call: pay, by: b, args: {amount: 1}, expect: APPROVAL_REQUIRED, rule: untrusted-context}
                - {advance: 15m}
                - {approve: b, by: kim, expect: TICKET_CLOSED}
                """))
        .isEmpty();
  }

  @Test
  void signalsAndConversationsBelongToAPrincipal() {
    assertThat(
            run(
                """
                - {grant: all, as: b, principal: kim, conversation: chat}
                - {call: look, by: b}
                - {grant: all, as: c, principal: lee, conversation: chat}
                - {call: pay, by: c, args: {amount: 1}}
                - {signal: stop, principal: kim}
                - {call: look, by: b, expect: REVOKED}
                - {grant: all, as: d, principal: kim, conversation: chat}
                - {call: pay, by: d, args: {amount: 1}, expect: WRITE_DOWN}
                - {call: look, by: a}
                - {signal: stop}
                - {call: look, by: a, expect: REVOKED}
                - {call: look, by: c}
                """))
        .isEmpty();
  }

  @Test
  void everyRunStartsAfreshAtTheSameInstant() {
    Scenario scenario =
        Samples.policy(
                with(
                    """
                    - {grant: {allow: {look: {require: {r: "now == timestamp('2027-01-01T00:00:00Z')"}}}}, as: b}
                    - {call: look, by: b}
                    - {call: pay, by: a, args: {amount: 10}}
                    - {advance: 1s}
                    - {call: look, by: b, expect: CONDITION_FAILED}
                    """))
            .scenarios()
            .get(0);
    assertThat(List.of(scenario.run(), scenario.run())).allMatch(ScenarioResult::passed);
  }

  @Test
  void eachFailingStepIsExplainedWithItsPlace() {
    assertThat(
            run(
                """
                - {call: pay, by: a, args: {amount: 11}}
                - {call: pay, by: a, args: {amount: 11}, expect: BUDGET_EXCEEDED, rule: eur}
                - {call: look, by: a, expect: PROHIBITED}
                - {grant: {transform: {x: y}}, as: b}
                """))
        .extracting(StepFailure::toString)
        .satisfiesExactly(
            text ->
                assertThat(text)
                    .startsWith(
                        "p.yaml:11:5: step 2, call pay: expected ALLOW, but got BUDGET_EXCEEDED (rule \"usd\"): pay costs 11"),
            text ->
                assertThat(text)
                    .contains(
                        "expected BUDGET_EXCEEDED (rule \"eur\"), but got BUDGET_EXCEEDED (rule \"usd\")"),
            text ->
                assertThat(text)
                    .isEqualTo(
                        "p.yaml:13:5: step 4, call look: expected PROHIBITED, but got ALLOW"),
            text -> assertThat(text).contains("but got an error", "a root inherits none"));
  }

  @Test
  void anAppCanSupplyItsJavaConditions() {
    Scenario scenario =
        Samples.policy(
                with(
                    "- {grant: {allow: {look: {require: {r: {java: open}}}}}, as: b}\n- {call: look, by: b}"))
            .scenarios()
            .get(0);
    assertThat(scenario.run().failures()).singleElement().asString().contains("CHECK_ERROR");
    assertThat(scenario.run(darc -> darc.condition(Condition.of("open", call -> true))).failures())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {call: look, by: aa}                          ; Did you mean "a"?
          {delegate: all, from: b, as: b}               ; no earlier step names a grant "b"
          {grant: alll, as: b}                          ; Did you mean "all"?
          {cal: look, by: a}                            ; Did you mean "call"?
          {call: look}                                  ; needs the key "by"
          {call: look, by: a, from: a}                  ; unknown key "from"
          {call: look, by: a, expect: PROHIBITTED}      ; Did you mean "PROHIBITED"?
          {call: look, by: a, rule: r}                  ; blames no rule
          {call: look, by: a, args: {}, args_text: x}   ; not both
          {call: look, by: a, facts: [1]}               ; must name each fact
          {call: look, by: a, revoke: a}                ; Split it in two
          {by: a}                                       ; needs one of the keys
          {advance: -PT1H}                              ; longer than zero
          {grant: all, as: ' b'}                        ; is no name
          {write: /k, by: a, last_clean: true}          ; unknown key "last_clean"
          {read: /k}                                    ; needs the key "by"
          {contain: b}                                  ; no earlier step names a grant "b"
          complete                                      ; must be an object
          """)
  void aWrongStepStopsTheLoad(String step, String remedy) {
    assertThat(Samples.refusal(with("- " + step))).startsWith("p.yaml:11:").contains(remedy);
  }
}
