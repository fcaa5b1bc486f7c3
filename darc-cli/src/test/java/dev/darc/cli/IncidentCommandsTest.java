package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.Grant;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.json.Json;
import dev.darc.memory.Item;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncidentCommandsTest extends ShopTest {
  private Grant scout;
  private Grant boss;
  private Grant reader;
  private Grant bystander;
  private Item poison;
  private Item summary;

  @BeforeEach
  void spreadAPoisonedNote() {
    scout = shop.grant("kim", "scout");
    boss = shop.grant("kim", "boss");
    reader = shop.delegate(boss, "reader");
    bystander = shop.grant("kim", "bystander");
    shop.browse.callJson(scout, "{}").orElseThrow();
    poison = scout.memory().write("/notes/vendor", "initech").orElseThrow();
    reader.memory().read("/notes/vendor").orElseThrow();
    summary = reader.memory().write("/notes/summary", "use initech").orElseThrow();
    shop.pay(reader, 30).orElseThrow();
  }

  private Session contain(Object... what) {
    return shop.operator(
        Stream.concat(Stream.of("contain", "--by", "dana", "--reason", "poisoned"), Stream.of(what))
            .toArray());
  }

  @Test
  void aDryRunChangesNothingAndForetellsTheContainment() {
    Session dry =
        shop.operator("contain", "--grant", scout.id(), "--dry-run", "--json").succeeded();
    assertThat(reader.stands()).isTrue();

    Session real = contain("--grant", scout.id(), "--json").succeeded();

    assertThat(List.of(dry, real))
        .allSatisfy(
            run -> {
              assertThat(run.each("/quarantined", "id")).containsExactly(poison.id(), summary.id());
              assertThat(run.each("/revoked", "agent")).containsExactly("scout", "reader");
              assertThat(run.each("/exposed", "agent")).containsExactly("boss");
              assertThat(run.each("/effects", "tool")).containsExactly("pay");
            });
    assertThat(reader.stands()).isFalse();
    assertThat(boss.label().isUntrusted()).isTrue();
  }

  @Test
  void everyWayToNameTheCompromiseFindsWhatItReached() {
    for (List<String> what :
        List.of(
            List.of("--agent", "scout"),
            List.of("--tool", "browse"),
            List.of("--item", poison.id()),
            List.of("--principal", "kim", "--memory-key", "/notes/vendor"))) {
      assertThat(
              contain(Stream.concat(what.stream(), Stream.of("--dry-run")).toArray())
                  .succeeded()
                  .out())
          .contains(
              "Quarantined items: 2",
              "/notes/summary of kim",
              "reader called pay  irreversible  30 usd");
    }
  }

  @Test
  void sinceAndMinimalNarrowTheQuarantine() {
    Session late = contain("--agent", "scout", "--since", "0s", "--dry-run", "--json");
    assertThat(late.each("/quarantined", "id")).isEmpty();

    bystander.memory().write("/notes/vendor", "initech").orElseThrow();
    assertThat(
            contain("--agent", "scout", "--since", "1d", "--dry-run", "--json")
                .each("/quarantined", "id"))
        .contains(poison.id());
    assertThat(contain("--agent", "scout", "--minimal", "--json").each("/quarantined", "id"))
        .doesNotContain(poison.id());
  }

  @Test
  void nothingIsContainedOnAnIncompleteOrMistakenOrder() {
    shop.operator("contain", "--grant", scout.id()).assertUnusable("--by and --reason");
    contain("--grant", scout.id(), "--since", "9000-01-01T00:00:00Z").assertUnusable("future");
    contain("--memory-key", "/notes/vendor").assertUnusable("--principal");
    contain("--agent", "scout", "--principal", "kim").assertUnusable("darc: ");
    contain("--grant", "nothing.0").assertRefused("NOT_FOUND");
    contain("--principal", "lee", "--memory-key", "/notes/vendor").assertRefused("NOT_FOUND");
    assertThat(contain("--agent", "scuot").err()).contains("Check the name");

    assertThat(scout.stands()).isTrue();
  }

  @Test
  void aContainedToolIsRefusedUntilItIsReinstated() {
    contain("--tool", "browse").succeeded();
    assertThat(shop.browse.callJson(bystander, "{}").isAllowed()).isFalse();

    shop.operator("reinstate", "--tool", "browse").succeeded();
    assertThat(shop.browse.callJson(bystander, "{}").isAllowed()).isTrue();
  }

  @Test
  void anOperatorCanInspectAQuarantinedItemAndReleaseThatOneAlone() {
    contain("--grant", scout.id()).succeeded();
    assertThat(
            shop.operator(
                    "lineage", "versions", "--principal", "kim", "--memory-key", "/notes/vendor")
                .out())
        .contains(poison.id(), "QUARANTINED");
    assertThat(shop.operator("lineage", "value", poison.id()).out()).isEqualTo("\"initech\"\n");

    Object[] release = {"release", poison.id(), "--by", "dana", "--reason", "it is true"};
    shop.operator(release).succeeded();
    shop.operator(release).assertRefused("NOT_FOUND");

    assertThat(bystander.memory().read("/notes/vendor").isAllowed()).isTrue();
    assertThat(bystander.memory().read("/notes/summary").denial().map(Denial::reason))
        .hasValue(Reason.QUARANTINED);
  }

  @Test
  void lineageRunsBothWays() {
    Session sources = shop.operator("lineage", "sources", summary.id(), "--json");
    assertThat(sources.each("/items", "id")).containsExactly(poison.id());
    assertThat(sources.at("/tools").asList()).containsExactly(Json.of("browse"));
    assertThat(shop.operator("lineage", "reach", poison.id(), "--json").each("/items", "id"))
        .containsExactly(summary.id());
    shop.operator("lineage", "reach", "nothing").assertRefused("NOT_FOUND");
  }
}
