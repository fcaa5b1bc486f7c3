package dev.darc.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.Darc;
import dev.darc.GuardedTool;
import dev.darc.condition.Facts;
import dev.darc.contract.Contract;
import dev.darc.contract.Rule;
import dev.darc.decision.Denial;
import dev.darc.decision.Outcome;
import dev.darc.decision.Reason;
import dev.darc.json.JsonObject;
import dev.darc.tool.Tool;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CelTest {
  private static final String MANY =
      IntStream.range(0, 5000).mapToObj(String::valueOf).collect(joining(",", "[", "]"));

  private static Outcome<String> call(String expression, String args, Facts facts) {
    try (Darc darc = Darc.builder().clock(() -> Instant.parse("2027-03-01T09:00:00Z")).inMemory()) {
      GuardedTool<JsonObject, String> tool =
          darc.guard(Tool.named("t"), (JsonObject input) -> "ran");
      Contract contract =
          Contract.named("c").allow("t", Rule.require("r", Cel.condition(expression))).build();
      return tool.callJson(darc.grant("bot", contract), args, facts);
    }
  }

  private static String verdict(Outcome<?> outcome) {
    return outcome.denial().map(denial -> denial.reason().name()).orElse("ALLOW");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          tool == 't' && agent == 'bot' && now.getHours() == 9         ; {}
          now - timestamp(args.t) < duration('24h')                    ; {"t":"2027-03-01T00:00:00Z"}
          now.getHours('Europe/Oslo') == 10                            ; {}
          args.a % 2 == 1 && args.b + 1 == 501 && type(args.a) == int  ; {"a":5.0,"b":5e2}
          args.a > 1 && args.b > 1.5 && args.b == 2.0 && 2.0 in [args.b] ; {"a":1.5,"b":2}
          args.a == 0.1 && double(args.b) * 0.5 == 1.5                 ; {"a":0.10,"b":3}
          args.a == 9007199254740993 && args.a != 9007199254740992     ; {"a":9007199254740993}
          args.a == 2e23                                               ; {"a":2e23}
          args.a == null && has(args.a) && !has(args.b) && 'a' in args ; {"a":null}
          args.a == [1, {'b': 2}] && args.a + [3] == [1, {'b': 2}, 3]  ; {"a":[1,{"b":2.0}]}
          args.a.exists_one(x, x > 1) && args.a.map(x, x * 2)[1] == 4  ; {"a":[1,2]}
          args.o.all(k, k.size() == 1) && size(args) == 1              ; {"o":{"a":1,"b":2}}
          args.s.trim().lowerAscii().split('-') == ['a', 'b']          ; {"s":" A-B "}
          args.a.join('+') == 'x+y' && args.a[0].matches('^x$')        ; {"a":["x","y"]}
          type(args.a) == list && type(args) == map                    ; {"a":[]}
          args.a != 'x' && args.a != 1                                 ; {"a":["x"]}
          has(args.n) && size(args.a) == 2 && args.a[0] == 1           ; {"n":1e400,"a":[1,0.10000000000000000001]}
          args['o'].ok && size(args.o) == 2                            ; {"o":{"ok":true,"n":1e-400}}
          """)
  void anExpressionMeansWhatCelSays(String expression, String args) {
    assertThat(call(expression, args, Facts.NONE).denial()).isEmpty();
    assertThat(verdict(call("!(" + expression + ")", args, Facts.NONE)))
        .isEqualTo("CONDITION_FAILED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          args.a                       ; {"a":"true"}                     ; not true or false
          args.a + 1                   ; {"a":1}                          ; not true or false
          args.a > 1                   ; {}                               ; "a", which is absent
          args.a > 1                   ; {"a":"5"}                        ; overload
          facts.user == 1              ; {}                               ; no fact "user"
          size(facts) == 0             ; {}                               ; cannot be listed
          args.a * 1.5 > 1.0           ; {"a":2}                          ; use double()
          args.a * 2 > 1               ; {"a":2.5}                        ; use double()
          args.a + args.b > 1          ; {"a":2,"b":0.5}                  ; use double()
          args.a + 1 > 0               ; {"a":9223372036854775807}        ; overflow
          args.a <= 100                ; {"a":100.000000000000000001}     ; faithfully
          args.a != 1                  ; {"a":9223372036854775809}        ; faithfully
          args.a == 0                  ; {"a":1e-400}                     ; faithfully
          !(1 in args.a)               ; {"a":[1.00000000000000000001]}   ; faithfully
          args.a != [1]                ; {"a":[1.00000000000000000001]}   ; faithfully
          args.a.all(x, x != 1)        ; {"a":[1.00000000000000000001]}   ; faithfully
          """)
  void anythingButABooleanIsAnErrorThatOnlyTheAuthorReads(
      String expression, String args, String cause) {
    Denial denial = call(expression, args, Facts.NONE).denial().orElseThrow();
    assertThat(denial.reason()).isEqualTo(Reason.CHECK_ERROR);
    assertThat(denial.explanation()).contains(cause);
    assertThat(denial.forModel()).doesNotContain(cause);
  }

  @Test
  void onlyTheFactsThatAreReachedAreFetched() {
    List<String> fetched = new ArrayList<>();
    Facts facts =
        (name, call) -> {
          fetched.add(name);
          return name.equals("absent") ? null : Map.of("id", 7);
        };
    String expression =
        "!has(facts.absent) && 'a' in facts && facts['a'].id == facts.a.id || facts.unused.id == 1";

    assertThat(verdict(call(expression, "{}", facts))).isEqualTo("ALLOW");
    assertThat(fetched).containsExactly("absent", "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"!has(facts.blocked)", "!('blocked' in facts)", "facts.blocked != true"})
  void aFailedFetchIsNeverTakenForAnAbsentFact(String expression) {
    Facts down =
        (name, call) -> {
          throw new IOException("the database is down");
        };
    Denial denial = call(expression, "{}", down).denial().orElseThrow();
    assertThat(denial.reason()).isEqualTo(Reason.CHECK_ERROR);
    assertThat(denial.explanation()).contains("the database is down");
  }

  @Test
  void workIsBoundedByCountsAlone() {
    String args = "{\"a\":" + MANY + "}";
    assertThat(verdict(call("args.a.all(x, x >= 0)", args, Facts.NONE))).isEqualTo("ALLOW");
    assertThat(call("args.a.all(x, args.a.all(y, x + y >= 0))", args, Facts.NONE).toString())
        .contains("CHECK_ERROR", "100000 iterations");
    assertThat(call("args.a.all(x, !(-1 in args.a))", args, Facts.NONE).toString())
        .contains("CHECK_ERROR", "values read");
  }

  @Test
  void theBoundOnIterationsCanBeChanged() {
    String text =
        """
        tools: {t: {}}
        scenarios:
        - name: s
          steps:
          - {grant: {allow: {t: {require: {r: 'args.a.all(x, x > 0)'}}}}, as: a}
          - {call: t, by: a, args: {a: [1, 2]}}
          - {call: t, by: a, args: {a: [1, 2, 3, 4]}, expect: CHECK_ERROR}
        """;
    assertThat(Samples.failures(Policy.loader().text("p", text).maxIterations(3).load())).isEmpty();
  }

  @Test
  void anExpressionTooDeepToParseIsRefused() {
    assertThatThrownBy(() -> Cel.condition("(".repeat(20_000) + "true" + ")".repeat(20_000)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Cel.condition("args" + ".a".repeat(20_000)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Cel.condition("1" + "+1".repeat(20_000) + " > 0"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void identicalExpressionsAreCompiledOnce() {
    assertThat(Cel.condition("args.a > 1").check().orElseThrow())
        .isSameAs(Cel.condition("args.a > 1").check().orElseThrow());
  }

  @Property(seed = "7", tries = 100)
  void aConditionNeverAdmitsANumberAboveItsBound(@ForAll byte digits) {
    BigDecimal above =
        BigDecimal.valueOf(100).add(BigDecimal.ONE.movePointLeft(Math.abs(digits) % 60));
    assertThat(verdict(call("args.a <= 100", "{\"a\":" + above + "}", Facts.NONE)))
        .isIn("CONDITION_FAILED", "CHECK_ERROR");
  }
}
