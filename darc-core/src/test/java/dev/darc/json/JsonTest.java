package dev.darc.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.darc.internal.format.CanonicalJson;
import dev.darc.internal.text.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Provide
  Arbitrary<Json> values() {
    Arbitrary<String> texts =
        Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(6),
            Arbitraries.of(
                "\ud800", "a\udc00", "\ud83d\ude00", "?", "\"\\\n\u007f\u0080\u07ff\u0800"));
    Arbitrary<Json> scalars =
        Arbitraries.oneOf(
            texts.map(Json::of),
            Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(-30, 30))
                .as(BigDecimal::valueOf)
                .map(Json::of),
            Arbitraries.of(Json.ofNull(), Json.of(true), Json.of(false), Json.of(1), Json.of("1")));
    return Arbitraries.recursive(
        () -> scalars,
        inner ->
            Arbitraries.oneOf(
                inner,
                inner.list().ofMaxSize(3).map(JsonArray::of),
                Arbitraries.maps(texts.filter(text -> !Names.hasLoneSurrogate(text)), inner)
                    .ofMaxSize(11)
                    .map(map -> JsonObject.of(map, value -> value))),
        0,
        2);
  }

  @Property(seed = "1", tries = 400)
  void aValueIsReadBackAsItWasWritten(@ForAll("values") Json value) {
    assertThat(Json.parse(new String(value.toBytes(), UTF_8)))
        .isEqualTo(value)
        .hasSameHashCodeAs(value)
        .hasToString(value.toString());
    assertThat(Json.parse(new String(value.toNormalBytes(), UTF_8)))
        .isEqualTo(value)
        .hasSameHashCodeAs(value);
  }

  @Property(seed = "1", tries = 400)
  void theNormalFormIsTheSameExactlyForEqualValues(
      @ForAll("values") Json a, @ForAll("values") Json b) {
    assertThat(Arrays.equals(a.toNormalBytes(), b.toNormalBytes())).isEqualTo(a.equals(b));
  }

  @Test
  void keyOrderAndNumberSpellingDoNotCount() {
    assertThat(Json.parse("{\"a\":1.0,\"b\":[100,-0.0]}").toNormalBytes())
        .isEqualTo(Json.parse("{\"b\":[1e2,0],\"a\":1}").toNormalBytes());
  }

  @Test
  void aDuplicateKeyIsFoundInAnObjectOfAnySize() {
    for (int size : new int[] {1, 8, 9, 100}) {
      String members =
          IntStream.range(0, size).mapToObj(i -> "\"k" + i + "\":1,").collect(Collectors.joining());
      assertThatThrownBy(() -> Json.parse("{" + members + "\"k0\":2}"))
          .hasMessageContaining("\"k0\" appears twice");
    }
  }

  @Test
  void aKeyThatCouldNotBeReadBackIsRefusedHoweverItIsSpelt() {
    assertThatThrownBy(() -> Json.parse("{\"\ud800\":1}")).isInstanceOf(JsonException.class);
    assertThatThrownBy(() -> Json.parse("{\"\\ud800\":1}")).isInstanceOf(JsonException.class);
    assertThatThrownBy(() -> Json.from(Map.of("a\udc00", 1))).isInstanceOf(JsonException.class);
  }

  @Test
  void recordsAndMapsConvertBothWays() {
    record Order(String id, BigDecimal total, Optional<String> note, Json extra) {}
    Order order = new Order("A", new BigDecimal("0.10"), Optional.empty(), Json.parse("[1]"));

    assertThat(Json.from(order))
        .isEqualTo(Json.from(Map.of("id", "A", "total", 0.1f, "extra", List.of(1))));
    assertThat(Json.from(order).as(Order.class)).isEqualTo(order);
  }

  @Test
  void aPointerTakesANumberForAnIndexOnlyInAnArray() {
    Json document = Json.parse("{\"m\":{\"0\":\"key\"},\"a/~\":[\"item\"]}");

    assertThat(Pointer.parse("/m/0").find(document)).isEqualTo(Json.of("key"));
    assertThat(Pointer.parse("/a~1~0/0").find(document)).isEqualTo(Json.of("item"));
    assertThat(Pointer.parse("/a~1~0/00").find(document)).isNull();
    assertThatThrownBy(() -> Pointer.parse("amount")).hasMessageContaining("Start it with /");
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrays", "french", "structures", "unicode", "values", "weird"})
  void canonicalizationMatchesThePublishedVectors(String name) throws IOException {
    Path vectors = Path.of(System.getProperty("darc.shared"), "data", "canonical-json");
    assumeTrue(Files.isDirectory(vectors), "the public test data is absent");

    assertThat(
            CanonicalJson.of(
                Json.parse(Files.readString(vectors.resolve("input/" + name + ".json")))))
        .isEqualTo(Files.readString(vectors.resolve("output/" + name + ".json")));
  }
}
