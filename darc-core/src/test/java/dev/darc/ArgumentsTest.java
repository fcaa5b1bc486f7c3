package dev.darc;

import static dev.darc.World.START;
import static dev.darc.World.assertAllowed;
import static dev.darc.World.assertDenied;
import static dev.darc.contract.Rule.arg;
import static dev.darc.contract.Rule.require;
import static dev.darc.decision.Reason.ARGUMENT_REJECTED;
import static dev.darc.decision.Reason.MALFORMED_ARGUMENTS;
import static dev.darc.decision.Reason.TOOL_NOT_GRANTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.darc.contract.Contract;
import dev.darc.decision.DeniedException;
import dev.darc.decision.Outcome;
import dev.darc.json.JsonException;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import dev.darc.tool.Tool;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  enum Method {
    CARD,
    WIRE
  }

  record Transfer(
      int amount, double rate, Method method, @JsonAlias("note") String memo, Instant on) {}

  record Payment(String vendor, BigDecimal amount) {}

  private static final String SCHEMA =
      """
      {"type": "object", "required": ["amount"], "$defs": {"id": {"type": "string", "pattern": "^(a+)+$"}},
       "properties": {"amount": {"type": "integer", "maximum": 9}, "id": {"$ref": "#/$defs/id"},
                      "rate": {"enum": [1.5]}, "tags": {"type": "array", "uniqueItems": true}},
       "allOf": [{"properties": {"memo": {"type": "string"}}}]}
      """;

  private final World world = new World();

  private Grant all() {
    return world.darc.grant("a", Contract.named("all").allow("*").budget("usd", 1000).build());
  }

  static Stream<String> malformed() {
    return Stream.of(
        "[]",
        "5",
        "null",
        "\"{}\"",
        "{",
        "{}{}",
        "{} x",
        "{'amount':1}",
        "{\"amount\":1,}",
        "{\"amount\":01}",
        "{\"amount\":NaN}",
        "{\"amount\":1 /* ok */}",
        "{\"amount\":1,\"amount\":900}",
        "{\"amount\":1,\"\\u0061mount\":900}",
        "{\"amount\":1,\"x\":{\"k\":1,\"k\":2}}",
        "{\"amount\":1e401}",
        "{\"amount\":0e-401}",
        "{\"amount\":1e99999999999}",
        "{\"amount\":" + "1".repeat(101) + "}",
        "{\"amount\":" + "1".repeat(3_000_000) + "}",
        "{\"amount\":1,\"x\":" + "[".repeat(128) + "]".repeat(128) + "}",
        "{\"x\":" + "[".repeat(1_000_000),
        "{\"amount\":1,\"x\":\"" + "a".repeat(4 << 20) + "\"}",
        "{\"amount\":1,\"x\":\"" + "\u20ac".repeat(2 << 20) + "\"}");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("malformed")
  void malformedOrOversizedArgumentsAreADenialAndNoCharge(String text) {
    Grant grant = all();

    assertThat(
            assertDenied(world.tools.get("pay").callJson(grant, text), MALFORMED_ARGUMENTS)
                .forModel())
        .hasSizeLessThan(300);
    assertThat(grant.spent("usd")).isZero();
    assertThat(world.ran).isEmpty();
  }

  @Test
  void argumentsAtTheLimitsAreAllowedAndEmptyTextIsAnEmptyObject() {
    Grant grant = all();
    for (String text :
        Arrays.asList(
            null,
            "",
            " \n",
            "{\"n\":" + "9".repeat(100) + "}",
            "{\"n\":1e400}",
            "{\"n\":-1e-400}",
            "{\"x\":" + "[".repeat(127) + "]".repeat(127) + "}")) {
      assertAllowed(world.tools.get("search").callJson(grant, text));
    }
  }

  @Test
  void limitsCanBeSetAndAreNamedWhenPassed() {
    World small = new World(builder -> builder.argumentLimits(new JsonLimits(20, 2, 3, 3)));
    Grant grant = small.darc.grant("a", Contract.named("a").allow("search").build());

    assertThat(
            assertDenied(
                    small.call(grant, "search", "{'a':'" + "x".repeat(20) + "'}"),
                    MALFORMED_ARGUMENTS)
                .forModel())
        .contains("20 bytes");
    assertThat(
            assertDenied(small.call(grant, "search", "{'a':[[]]}"), MALFORMED_ARGUMENTS).forModel())
        .contains("nesting limit of 2");
    assertThat(
            assertDenied(small.call(grant, "search", "{'a':1234}"), MALFORMED_ARGUMENTS).forModel())
        .contains("3 digits");
  }

  @Test
  void aToolThatIsNotGrantedIsRefusedBeforeItsArgumentsAreJudged() {
    assertDenied(
        world.call(world.darc.grant("a", Contract.named("none").build()), "pay", "{"),
        TOOL_NOT_GRANTED);
  }

  @Test
  void aTextFunctionReceivesTheTextThatWasChecked() {
    GuardedTool<String, String> echo =
        world.darc.guard(Tool.named("echo").input(String.class), text -> text);

    assertThat(echo.call(all(), "{\"a\": 1.10}").orElseThrow()).isEqualTo("{\"a\": 1.10}");
    assertThat(echo.call(all(), "").orElseThrow()).isEqualTo("{}");
    assertDenied(echo.call(all(), "{\"a\":1,\"a\":2}"), MALFORMED_ARGUMENTS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'amount':'500','rate':1}",
        "{'amount':' 5e2 ','rate':1}",
        "{'amount':500.9,'rate':1}",
        "{'amount':5000000000,'rate':1}",
        "{'amount':1,'rate':'NaN'}",
        "{'amount':1,'rate':100.000000000000000001}",
        "{'amount':1,'rate':1,'method':1}",
        "{'amount':1,'rate':1,'method':'wire'}",
        "{'amount':1,'rate':1,'note':'x'}",
        "{'amount':1,'rate':1,'memo':5}",
        "{'amount':1,'rate':1,'extra':5}",
        "{'rate':1}",
        "{'amount':null,'rate':1}"
      })
  void bindingToARecordNeverCoercesRoundsOrRenames(String json) {
    GuardedTool<Transfer, Transfer> transfer =
        world.darc.guard(Tool.named("transfer").input(Transfer.class), given -> given);

    assertDenied(transfer.callJson(all(), json.replace('\'', '"')), MALFORMED_ARGUMENTS);
  }

  @Test
  void aRespeltValueIsCheckedAsTheToolWillReceiveIt() {
    GuardedTool<Transfer, Transfer> transfer =
        world.darc.guard(Tool.named("transfer").input(Transfer.class), given -> given);
    Grant grant =
        world.darc.grant(
            "a",
            Contract.named("a")
                .allow("transfer", arg("on").noneOf("2027-01-01T00:00:00Z"))
                .build());

    assertDenied(
        transfer.callJson(grant, "{\"amount\":1,\"rate\":1,\"on\":\"2027-01-01T01:00:00+01:00\"}"),
        ARGUMENT_REJECTED,
        "on");
    assertThat(
            transfer
                .callJson(
                    grant,
                    "{\"amount\":5.0,\"rate\":0.1,\"method\":\"WIRE\",\"memo\":null,\"on\":\"2027-01-02T00:00:00Z\"}")
                .orElseThrow())
        .isEqualTo(new Transfer(5, 0.1, Method.WIRE, null, START.plusSeconds(86_400)));
  }

  @Test
  void aJavaValueWithNoJsonFormIsADenial() {
    GuardedTool<Transfer, Transfer> transfer =
        world.darc.guard(Tool.named("transfer").input(Transfer.class), given -> given);
    GuardedTool<Payment, String> buy =
        world.darc.guard(Tool.named("buy").input(Payment.class), given -> "bought");

    assertDenied(
        transfer.call(all(), new Transfer(1, Double.NaN, null, null, null)), MALFORMED_ARGUMENTS);
    assertDenied(
        buy.call(all(), new Payment("acme", new BigDecimal("1e999999999"))), MALFORMED_ARGUMENTS);
    assertDenied(buy.call(all(), null), MALFORMED_ARGUMENTS);
  }

  @Test
  void aValueThatChangesWhileItIsCheckedDoesNotRunOrCost() {
    record Mail(List<String> to) {}
    List<String> to = new ArrayList<>(List.of("kim@example.com"));
    GuardedTool<Mail, String> mail =
        world.darc.guard(Tool.named("mail").input(Mail.class).costs("usd", 1), given -> "sent");
    Grant grant =
        world.darc.grant(
            "a",
            Contract.named("a")
                .budget("usd", 1)
                .allow(
                    "mail",
                    arg("to").maxLength(1),
                    require("slow", call -> to.add("eve@other.test")))
                .build());

    assertDenied(mail.call(grant, new Mail(to)), MALFORMED_ARGUMENTS);
    assertThat(grant.spent("usd")).isZero();
  }

  @Test
  void aSchemaRefusesWhatItFailsAndWhatItDoesNotEvaluate() {
    GuardedTool<JsonObject, String> tool =
        world.darc.guard(Tool.named("typed").schema(SCHEMA), args -> "ran");
    Grant grant = all();

    assertAllowed(
        tool.callJson(
            grant,
            "{\"amount\":9.0,\"memo\":\"x\",\"id\":\"aa\",\"rate\":1.50,\"tags\":[1,\"1\"]}"));
    assertThat(
            assertDenied(tool.callJson(grant, "{\"amount\":777}"), MALFORMED_ARGUMENTS).forModel())
        .contains("/amount", "\"maximum\": 9")
        .doesNotContain("777");
    assertThat(assertDenied(tool.callJson(grant, "{}"), MALFORMED_ARGUMENTS).forModel())
        .contains("required", "amount");
    assertThat(
            assertDenied(tool.callJson(grant, "{\"amount\":1,\"admin\":true}"), MALFORMED_ARGUMENTS)
                .forModel())
        .contains("no argument \"admin\"");
    assertDenied(tool.callJson(grant, "{\"amount\":1,\"tags\":[1,1.0]}"), MALFORMED_ARGUMENTS);
    assertDenied(
        tool.callJson(grant, "{\"amount\":1,\"id\":\"" + "a".repeat(50_000) + "b\"}"),
        MALFORMED_ARGUMENTS);
  }

  @Test
  void patternPropertiesCountAsEvaluated() {
    GuardedTool<JsonObject, String> tool =
        world.darc.guard(
            Tool.named("typed")
                .schema(
                    "{\"patternProperties\":{\"^x-\":{\"type\":\"string\"}},\"additionalProperties\":false}"),
            args -> "ran");

    assertAllowed(tool.callJson(all(), "{\"x-a\":\"1\"}"));
    assertDenied(tool.callJson(all(), "{\"x-a\":1}"), MALFORMED_ARGUMENTS);
    assertDenied(tool.callJson(all(), "{\"y\":\"1\"}"), MALFORMED_ARGUMENTS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'objet'}",
        "{'not':{'$ref':'#/$defs/none'}}",
        "{'$ref':'https://example.com/s.json'}",
        "{'properties':{'a':{'pattern':'(?=x)'}}}",
        "{'$schema':'https://example.com/meta'}",
        "[]"
      })
  void aSchemaThatCannotBeEnforcedFailsWhenItIsDeclared(String schema) {
    assertThatThrownBy(() -> Tool.named("t").schema(schema.replace('\'', '"')))
        .isInstanceOf(JsonException.class);
  }

  @Test
  void aMisspeltArgumentFailsBesideASchemaOrARecord() {
    assertThat(
            world.darc.guard(Tool.named("typed").schema(SCHEMA), args -> "").tool().argumentNames())
        .contains(Set.of("amount", "id", "rate", "tags", "memo"));
    assertThat(world.darc.guard(Tool.named("buy").input(Payment.class), args -> "").tool().name())
        .isEqualTo("buy");

    for (String tool : List.of("typed", "buy")) {
      assertThatThrownBy(
              () ->
                  world.darc.grant(
                      "a",
                      Contract.named("a").allow(tool, arg("ammount").atMost(5).optional()).build()))
          .hasMessageContaining("Did you mean \"amount\"?");
    }
    assertThatThrownBy(
            () ->
                world.darc.guard(
                    Tool.named("sell").input(Payment.class).costs("usd", "/amnt"), args -> ""))
        .hasMessageContaining("Did you mean \"amount\"?");
  }

  @Test
  void neitherTheModelNorTheJournalIsToldAValue() {
    Grant grant =
        world.darc.grant(
            "a",
            Contract.named("a")
                .budget("usd", 5)
                .allow("pay")
                .allow("search", arg("q").oneOf("x"))
                .allow(
                    "post",
                    require(
                        "boom",
                        call -> {
                          throw new IllegalStateException("hunter2");
                        }))
                .build());

    for (Outcome<String> outcome :
        List.of(
            world.call(grant, "search", "{'q':'hunter2'}"),
            world.call(grant, "search", "{'q':hunter2}"),
            world.call(grant, "post"),
            world.pay(grant, 424242))) {
      assertThat(outcome.forModel(text -> text))
          .startsWith("Not run")
          .doesNotContain("hunter2", "424242");
      assertThatThrownBy(outcome::orElseThrow)
          .isInstanceOf(DeniedException.class)
          .hasMessageNotContainingAny("hunter2", "424242");
    }
    assertThat(world.events.toString()).doesNotContain("hunter2", ":424242");
  }
}
