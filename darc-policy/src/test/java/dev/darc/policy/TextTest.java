package dev.darc.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.darc.json.Json;
import dev.darc.json.JsonLimits;
import dev.darc.json.Pointer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private static final String CLEAN =
      """
      tools:
        pay: {}
      contracts:
        c:
          allow:
            pay: {args: {amount: {max: 300}}}
      """;
  private static final String AS_JSON =
      "{\n\t\"tools\": {\"pay\": {}},\n\t\"contracts\":\t{\"c\": {\n\t\t\"allow\": {\"pay\": {\"args\": {\"amount\": {\"max\": 300}}}}\n\t}}\n}";

  private static String holding(String value) {
    return "tools: {t: {}}\ncontracts:\n  c:\n    allow:\n      t:\n        args:\n          x:\n            equals: "
        + value;
  }

  private static Json read(String value) {
    return Pointer.parse("/allow/t/args/x/equals")
        .find(Samples.policy(holding(value)).contract("c").toJson());
  }

  static Stream<String> savedForms() {
    return Stream.of(
        CLEAN.replace("\n", "\r\n"),
        "\uFEFF" + CLEAN,
        "# a comment\n" + CLEAN.replace("\n", "  # more\n\n"),
        "%YAML 1.2\n---\n" + CLEAN + "...\n",
        CLEAN.replace("contracts:", "---\ncontracts:") + "---\n",
        CLEAN.replace("pay: {}", "pay:") + "scenarios:\n",
        AS_JSON);
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileLoadsTheSameHoweverItWasSaved(String text) {
    assertThat(Samples.policy(text).contract("c").allowed())
        .isEqualTo(Samples.policy(CLEAN).contract("c").allowed());
  }

  @Test
  void jsonMayHaveAMarkTabsCommentsAndTrailingCommas() {
    String text = "\uFEFF// a comment\r\n" + AS_JSON.replace("300", "300,");
    assertThat(Policy.parse("p.JSON", text).contracts())
        .isEqualTo(Samples.policy(CLEAN).contracts());
  }

  @ParameterizedTest
  @ValueSource(strings = {"NO", "on", "yes", "Off", "y", "1:30", "2027-01-01", "1.2.3", "1e", "."})
  void whatOnlyOldYamlConvertsIsAString(String text) {
    assertThat(read(text)).isEqualTo(Json.of(text));
  }

  @ParameterizedTest
  @CsvSource({
    ".5,0.5",
    "5.,5",
    "+5,5",
    "1e3,1000",
    "-1.5E-2,-0.015",
    "300.000000000000000001,300.000000000000000001"
  })
  void aNumberIsReadExactly(String text, BigDecimal value) {
    assertThat(read(text)).isEqualTo(Json.of(value));
  }

  @Property(seed = "7", tries = 200)
  void noNumberIsRounded(@ForAll long high, @ForAll long low, @ForAll byte scale) {
    BigDecimal number =
        BigDecimal.valueOf(high).multiply(BigDecimal.valueOf(low)).scaleByPowerOfTen(scale);
    assertThat(read(number.toString())).isEqualTo(Json.of(number));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"010", "1_000", "0x10", "0o17", "0b11", "-007", "01.5", ".inf", "-.INF", ".nan"})
  void anAmbiguousNumberIsRefusedUnlessQuoted(String text) {
    assertThat(Samples.refusal(holding(text)))
        .startsWith("p.yaml:8:21: " + text + " can be read in more than one way");
    assertThat(read("'" + text + "'")).isEqualTo(Json.of(text));
    assertThat(read("!!str " + text)).isEqualTo(Json.of(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {amount: 1,500}      ; the comma before 500
          ! has(args.x)        ; starts with ! in quotes
          !has(args.x)         ; starts with ! in quotes
          !(args.x)||true      ; starts with ! in quotes
          !!set {a}            ; no tag but !!str
          *_read               ; If it is a pattern, put it in quotes
          {*: 1}               ; in quotes
          &loop [*loop]        ; no finished anchor
          {[a]: 1}             ; a key must be text
          {<<: 1}              ; merges an object
          {a: 1, "a": 2}       ; duplicate key "a"
          a ? b : c            ; not valid YAML
          [1, 2                ; Close each bracket
          1e401                ; past the limit of 400
          1e99999999999        ; past the limit of 400
          """)
  void textThatYamlWouldMisreadIsRefusedOnItsLine(String value, String remedy) {
    assertThat(Samples.refusal(holding(value))).startsWith("p.yaml:8:").contains(remedy);
  }

  @Test
  void aMergeNeverOverridesWhatIsWrittenBesideIt() {
    assertThat(
            read("[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {x: 0, <<: [*a, *b]}, {<<: *a, x: 0}, {'<<': 1}]")
                .asList()
                .subList(2, 5))
        .containsExactly(
            Json.parse("{\"x\":0,\"y\":1,\"z\":2}"),
            Json.parse("{\"x\":0,\"y\":1}"),
            Json.parse("{\"<<\":1}"));
  }

  @Test
  void aliasesCannotMultiplyAFilePastItsSizeLimit() {
    StringBuilder text = new StringBuilder("a0: &a0 [x, x, x, x]\n");
    for (int i = 1; i < 40; i++) {
      text.append("a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1));
    }
    assertThat(Samples.refusal(text.toString())).contains("aliases written out", "16777216");
  }

  @Test
  void nestingIsBoundedEvenThroughAliases() {
    String deep = "[".repeat(100) + "%s" + "]".repeat(100);
    assertThat(Samples.refusal("a: &a " + deep.formatted("1") + "\nb: " + deep.formatted("*a")))
        .contains("nesting limit of 128");
    assertThat(Samples.refusal("[".repeat(100_000))).contains("nesting limit of 128");
    assertThat(Samples.refusal("p.json", "[".repeat(100_000))).contains("nesting limit of 128");
  }

  @Test
  void aFilePastTheSizeLimitIsRefusedUnparsed(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("big.yaml"), new byte[(16 << 20) + 1]);
    assertThatThrownBy(() -> Policy.load(file))
        .hasMessageContaining("size limit of 16777216 bytes");
    assertThatThrownBy(
            () -> Policy.loader().fileLimits(new JsonLimits(10, 5, 5, 5)).text("p", CLEAN).load())
        .hasMessageContaining("size limit of 10 bytes");
  }

  @Test
  void bytesThatAreNotUtf8AreRefused(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("latin.yaml"), new byte[] {'#', (byte) 0xE9, '\n'});
    assertThatThrownBy(() -> Policy.load(file)).hasMessageEndingWith("Save it as UTF-8");
  }

  @Test
  void aSyntaxErrorHasItsLineAndColumn() {
    assertThat(Samples.refusal("darc:\u00A01\ntools: {}"))
        .contains("Line 1 has a no-break space in column 6");
    assertThat(Samples.refusal("darc: 1\nx: \"\\U99999999\"")).startsWith("p.yaml:2:5:");
    assertThat(Samples.refusal("p.json", "[NaN]")).endsWith("Non-standard token 'NaN'");
    assertThat(Samples.refusal("tools:\n\tpay: {}"))
        .startsWith("p.yaml:2:1:")
        .endsWith("Indent with spaces");
    assertThat(Samples.refusal("tools:\r\n  a\u0007: {}"))
        .startsWith("p.yaml:2:4:")
        .contains("U+0007");
    assertThat(Samples.refusal("p.json", "{\n \"tools\": {},\n \"tools\": {}}"))
        .startsWith("p.json:3:2: duplicate key \"tools\", which is also on line 2");
    assertThat(Samples.refusal("p.json", "{\n \"tools\": ["))
        .startsWith("p.json:2:")
        .contains("not valid JSON")
        .doesNotContain("StreamReadFeature");
  }

  @Property(seed = "7", tries = 400)
  void damagedTextLoadsOrIsRefusedWithAPlace(
      @ForAll("cuts") int at, @ForAll("damage") String inserted, @ForAll boolean json) {
    String whole = json ? AS_JSON : CLEAN;
    int cut = at % whole.length();
    try {
      assertThat(
              Policy.parse(
                      json ? "p.json" : "p.yaml",
                      whole.substring(0, cut) + inserted + whole.substring(cut + 1))
                  .tools())
          .hasSizeLessThan(4);
    } catch (PolicyException e) {
      assertThat(e.place().line()).isPositive();
    }
  }

  @Provide
  Arbitrary<Integer> cuts() {
    return Arbitraries.integers().between(0, 1000);
  }

  @Provide
  Arbitrary<String> damage() {
    return Arbitraries.strings().withChars("{}[]:,\"'\\&*!|>%#-? \t\n0xU.<\u0000").ofMaxLength(4);
  }
}
