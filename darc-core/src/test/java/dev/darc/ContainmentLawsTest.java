package dev.darc;

import static dev.darc.MemoryTest.NOTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.darc.contract.Contract;
import dev.darc.decision.Outcome;
import dev.darc.footprint.Region;
import dev.darc.incident.Compromise;
import dev.darc.memory.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Random histories, against a model that copies whole sets of ancestors forward at every step. */
class ContainmentLawsTest {
  private static final Contract SHARE =
      Contract.named("share").allow("*").memory(Region.of("/notes"), Region.of("/notes")).build();

  private static final class Model {
    final List<Grant> grants = new ArrayList<>();
    final Map<Grant, Grant> parents = new HashMap<>();
    final Map<Grant, Set<String>> exposure = new HashMap<>();
    final Map<String, Set<String>> dependsOn = new LinkedHashMap<>();
    final Map<String, Item> newest = new HashMap<>();
    final Map<Grant, Set<String>> read = new HashMap<>();
    final Map<Grant, Set<Grant>> heardFrom = new HashMap<>();

    boolean add(Grant grant, Grant parent) {
      parents.put(grant, parent);
      exposure.put(grant, new HashSet<>(parent == null ? Set.of() : exposure.get(parent)));
      read.put(grant, new HashSet<>());
      heardFrom.put(grant, new HashSet<>());
      grants.add(grant);
      return expose(grant, Set.of(grant.id()));
    }

    boolean expose(Grant grant, Set<String> sources) {
      Set<String> copy = Set.copyOf(sources);
      for (Grant each = grant; each != null; each = parents.get(each)) {
        exposure.get(each).addAll(copy);
      }
      return true;
    }

    boolean write(Grant writer, Item item) {
      dependsOn.put(item.id(), new HashSet<>(exposure.get(writer)));
      newest.put(item.key(), item);
      return dependsOn.get(item.id()).add(item.id());
    }

    boolean isUnder(Grant grant, Set<Grant> tops) {
      return grant != null && (tops.contains(grant) || isUnder(parents.get(grant), tops));
    }
  }

  @Property(seed = "20270101", tries = 400)
  void quarantineIsExactlyWhatDependsOnTheCompromiseAndNothingThatRestsOnItIsLeft(
      @ForAll long seed) {
    Random random = new Random(seed);
    World world = new World();
    Model model = history(world, random);
    Grant bad = model.grants.get(random.nextInt(model.grants.size()));
    Set<String> compromised =
        model.grants.stream()
            .filter(grant -> model.isUnder(grant, Set.of(bad)))
            .map(Grant::id)
            .collect(Collectors.toSet());
    Set<String> expected =
        model.dependsOn.keySet().stream()
            .filter(item -> !Collections.disjoint(model.dependsOn.get(item), compromised))
            .collect(Collectors.toSet());
    Darc operator = world.otherNode().darc;

    for (String item : model.dependsOn.keySet()) {
      assertThat(ids(operator.lineage().sourcesOf(item).items()))
          .isEqualTo(
              model.dependsOn.get(item).stream()
                  .filter(id -> model.dependsOn.containsKey(id) && !id.equals(item))
                  .collect(Collectors.toSet()));
    }
    Set<String> minimal =
        ids(operator.incidents().preview(Compromise.ofGrant(bad.id()).minimal()).quarantined());
    Set<String> conservative =
        ids(
            operator
                .incidents()
                .contain(Compromise.ofGrant(bad.id()), "operator", "at random")
                .quarantined());

    assertThat(conservative).isEqualTo(expected).containsAll(minimal);
    Set<Grant> revoked = revoked(model, bad, expected, compromised);
    for (Grant grant : model.grants) {
      assertThat(grant.stands()).isEqualTo(!model.isUnder(grant, revoked));
      if (grant.stands()) {
        assertThat(grant.label().isUntrusted())
            .isEqualTo(!Collections.disjoint(model.exposure.get(grant), compromised));
      }
    }
    Memory afterwards = world.darc.grant("afterwards", NOTES).memory();
    model.newest.forEach(
        (key, item) ->
            assertThat(afterwards.read(key).isAllowed()).isEqualTo(!expected.contains(item.id())));
    Statistics.label("spared by minimal")
        .collect(minimal.size() < conservative.size())
        .coverage(coverage -> coverage.check(true).percentage(seen -> seen > 15));
    Statistics.label("partly hidden")
        .collect(!expected.isEmpty() && expected.size() < model.dependsOn.size())
        .coverage(coverage -> coverage.check(true).percentage(seen -> seen > 50));
  }

  private static Model history(World world, Random random) {
    Model model = new Model();
    for (int step = 0; step < 45; step++) {
      String agent = "agent-" + step;
      String key = "/notes/" + random.nextInt(5);
      Grant grant = step == 0 ? null : model.grants.get(random.nextInt(model.grants.size()));
      Grant peer = step == 0 ? null : model.grants.get(random.nextInt(model.grants.size()));
      Outcome<Boolean> unused =
          switch (step < 3 ? 0 : random.nextInt(14)) {
            case 0 ->
                world
                    .darc
                    .principal("default")
                    .tryGrant(agent, NOTES)
                    .map(root -> model.add(root, null));
            case 1, 2 -> grant.delegate(agent, SHARE).map(child -> model.add(child, grant));
            case 3 -> grant.delegateConfined(agent, SHARE).map(child -> model.add(child, grant));
            case 4 ->
                grant
                    .send(peer, "news")
                    .map(
                        sent ->
                            model.expose(peer, model.exposure.get(grant))
                                && model.heardFrom.get(peer).add(grant));
            case 5, 6, 7 ->
                grant
                    .memory()
                    .read(key)
                    .map(value -> model.newest.get(key).id())
                    .map(
                        item ->
                            model.expose(grant, model.dependsOn.get(item))
                                && model.read.get(grant).add(item));
            default ->
                grant.memory().write(key, random.nextInt(3)).map(item -> model.write(grant, item));
          };
      world.advance(Duration.ofSeconds(random.nextInt(2)));
    }
    return model;
  }

  private static Set<Grant> revoked(
      Model model, Grant bad, Set<String> quarantined, Set<String> compromised) {
    Set<Grant> revoked = new HashSet<>(Set.of(bad));
    for (int size = 0; size != revoked.size(); ) {
      size = revoked.size();
      for (Grant grant : model.grants) {
        if (!Collections.disjoint(model.read.get(grant), quarantined)
            || model.heardFrom.get(grant).stream()
                .anyMatch(
                    sender ->
                        model.isUnder(sender, revoked)
                            && !Collections.disjoint(model.exposure.get(sender), compromised))) {
          revoked.add(grant);
        }
      }
    }
    return revoked;
  }

  private static Set<String> ids(List<Item> items) {
    return items.stream().map(Item::id).collect(Collectors.toSet());
  }
}
