package dev.darc.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.unmodifiableMap;

import dev.darc.condition.Condition;
import dev.darc.footprint.Footprint;
import dev.darc.footprint.Region;
import dev.darc.internal.format.Amounts;
import dev.darc.internal.format.Field;
import dev.darc.internal.text.Durations;
import dev.darc.internal.text.Names;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonException;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import dev.darc.tool.Effect;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The terms under which an agent acts. Immutable, and reusable for any number of grants.
 *
 * <p>Omission never means unlimited. A tool, region or budget axis that is left out is not granted.
 * Every restriction of a parent carries over to its child, whose own are added.
 */
public final class Contract {
  private final String name;
  private final Map<ToolPattern, List<Rule>> allowed;
  private final List<Prohibition> prohibitions;
  private final List<Obligation> obligations;
  private final Map<String, String> transformations;
  private final Map<String, BigDecimal> budget;
  private final boolean inheritsBudget;
  private final List<String> signals;
  private final Footprint memory;
  private final Footprint state;
  private final @Nullable String goal;
  private final @Nullable Duration lifetime;
  private final @Nullable Label ceiling;
  private final @Nullable Integer maxDepth;
  private final @Nullable Effect maxEffect;
  private final @Nullable Integer denials;
  private final @Nullable List<String> phases;

  private volatile byte @Nullable [] written;

  private Contract(Builder terms) {
    name = terms.name;
    Map<ToolPattern, List<Rule>> tools = new LinkedHashMap<>();
    terms.allowed.forEach((pattern, rules) -> tools.put(pattern, List.copyOf(rules)));
    allowed = ordered(tools);
    prohibitions = List.copyOf(terms.prohibitions.values());
    obligations = List.copyOf(terms.obligations.values());
    transformations = ordered(terms.transformations);
    budget = ordered(terms.budget);
    inheritsBudget = terms.inheritsBudget;
    signals = List.copyOf(terms.signals);
    memory = Objects.requireNonNullElse(terms.memory, Footprint.NONE);
    state = Objects.requireNonNullElse(terms.state, Footprint.NONE);
    goal = terms.goal;
    lifetime = terms.lifetime;
    ceiling = terms.ceiling;
    maxDepth = terms.maxDepth;
    maxEffect = terms.maxEffect;
    denials = terms.denials;
    phases = terms.phases;
  }

  public static Builder named(String name) {
    return new Builder(Names.check("a contract", name));
  }

  /**
   * Reads an entry of a policy's {@code contracts}.
   *
   * @throws JsonException that points to what is wrong
   */
  public static Contract fromJson(
      String name, Json json, Levels levels, Condition.Language language) {
    return new ContractReader(levels, language).read(name, Field.root(json).orEmpty());
  }

  /** These terms as a policy file writes them. */
  public JsonObject toJson() {
    return JsonLimits.NONE.parse(new String(toJsonBytes(), UTF_8)).asObject();
  }

  /** As {@link #toJson}, in UTF-8. Each grant writes this to the journal, so it is made once. */
  public byte[] toJsonBytes() {
    byte[] bytes = written;
    if (bytes == null) {
      bytes = ContractWriter.write(this).toBytes();
      written = bytes;
    }
    return bytes.clone();
  }

  public String name() {
    return name;
  }

  public Optional<String> goal() {
    return Optional.ofNullable(goal);
  }

  /** The allowed tools and their rules, in the order declared. */
  public Map<ToolPattern, List<Rule>> allowed() {
    return allowed;
  }

  public List<Prohibition> prohibitions() {
    return prohibitions;
  }

  public List<Obligation> obligations() {
    return obligations;
  }

  /** For each inherited obligation to replace, the name of the transformation that does it. */
  public Map<String, String> transformations() {
    return transformations;
  }

  public Map<String, BigDecimal> budget() {
    return budget;
  }

  public boolean inheritsBudget() {
    return inheritsBudget;
  }

  public Optional<Duration> lifetime() {
    return Optional.ofNullable(lifetime);
  }

  public Optional<Label> ceiling() {
    return Optional.ofNullable(ceiling);
  }

  public Optional<Integer> maxDepth() {
    return Optional.ofNullable(maxDepth);
  }

  public Optional<Effect> maxEffect() {
    return Optional.ofNullable(maxEffect);
  }

  public Optional<Integer> revokingDenials() {
    return Optional.ofNullable(denials);
  }

  public List<String> revokingSignals() {
    return signals;
  }

  public Footprint memory() {
    return memory;
  }

  public Footprint state() {
    return state;
  }

  public Optional<List<String>> phases() {
    return Optional.ofNullable(phases);
  }

  /** Every condition in these terms. */
  public List<Condition> conditions() {
    List<Condition> all = new ArrayList<>();
    for (List<Rule> rules : allowed.values()) {
      for (Rule rule : rules) {
        if (rule instanceof Rule.Requirement requirement) {
          all.add(requirement.condition());
        } else if (rule instanceof Rule.Approval approval) {
          all.add(approval.condition());
        }
      }
    }
    prohibitions.forEach(
        prohibition -> Optional.ofNullable(prohibition.when()).ifPresent(all::add));
    return List.copyOf(all);
  }

  /**
   * Checks the names in these terms, since a misspelt rule would never match.
   *
   * @param tools the tools that exist
   * @param argumentsOf all the arguments that a tool can take, where that is known
   * @throws JsonException that points to the name in {@link #toJson}, and offers the nearest
   */
  public void checkNames(Set<String> tools, Function<String, Optional<Set<String>>> argumentsOf) {
    new NameCheck(this, tools, argumentsOf).run();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Contract that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return name + " " + new String(toJsonBytes(), UTF_8);
  }

  private static <K, V> Map<K, V> ordered(Map<K, V> map) {
    return map.size() <= 1 ? Map.copyOf(map) : unmodifiableMap(new LinkedHashMap<>(map));
  }

  /** Collects terms. A term that has one value refuses to be set twice. */
  public static final class Builder {
    private final String name;
    private final Map<ToolPattern, List<Rule>> allowed = new LinkedHashMap<>();
    private final Map<String, Prohibition> prohibitions = new LinkedHashMap<>();
    private final Map<String, Obligation> obligations = new LinkedHashMap<>();
    private final Map<String, String> transformations = new LinkedHashMap<>();
    private final Map<String, BigDecimal> budget = new LinkedHashMap<>();
    private final Set<String> signals = new LinkedHashSet<>();
    private boolean inheritsBudget;
    private @Nullable String goal;
    private @Nullable Duration lifetime;
    private @Nullable Label ceiling;
    private @Nullable Integer maxDepth;
    private @Nullable Effect maxEffect;
    private @Nullable Integer denials;
    private @Nullable Footprint memory;
    private @Nullable Footprint state;
    private @Nullable List<String> phases;

    private Builder(String name) {
      this.name = name;
    }

    /** What the work is for. It reaches every descendant's briefing verbatim. */
    public Builder goal(String text) {
      goal = once("the goal", goal, text);
      return this;
    }

    /**
     * Allows a tool, or every tool that a pattern such as {@code crm_*} matches at the moment of
     * granting. Where several entries match one tool, all apply. Call limits count each tool apart.
     */
    public Builder allow(String tool, Rule... rules) {
      List<Rule> all = allowed.computeIfAbsent(new ToolPattern(tool), unused -> new ArrayList<>());
      for (Rule rule : rules) {
        RuleList.add(all, rule);
      }
      return this;
    }

    /** Forbids tools, by name or pattern, to this grant and all its descendants. */
    public Builder forbid(String rule, String tool, String... more) {
      return forbid(
          new Prohibition(
              rule,
              Stream.concat(Stream.of(tool), Stream.of(more)).map(ToolPattern::new).toList(),
              null));
    }

    /**
     * Forbids any call for which the code says yes. See {@link Condition} for what a name means.
     */
    public Builder forbid(String rule, Condition.Check when) {
      return forbid(new Prohibition(rule, List.of(new ToolPattern("*")), Condition.of(rule, when)));
    }

    public Builder forbid(Prohibition prohibition) {
      return put("the prohibition", prohibitions, prohibition.name(), prohibition);
    }

    /** Once the tool {@code after} has succeeded, {@code call} must before this grant completes. */
    public Builder duty(String rule, String after, String call) {
      return oblige(new Obligation.Duty(rule, after, call));
    }

    public Builder oblige(Obligation obligation) {
      return put("the obligation", obligations, obligation.name(), obligation);
    }

    /**
     * Replaces an inherited obligation by what a transformation, registered by name, makes of it.
     */
    public Builder transform(String obligation, String transformation) {
      return put(
          "the transformation of",
          transformations,
          Names.check("an obligation", obligation),
          Names.check("a transformation", transformation));
    }

    /** The most that this grant and its descendants may spend on an axis, between them. */
    public Builder budget(String axis, Number limit) {
      return put("the budget", budget, Names.check("a budget axis", axis), Amounts.on(axis, limit));
    }

    /** Asks for the parent's limits, which are still shared with it. At a root, that is nothing. */
    public Builder inheritBudget() {
      inheritsBudget = true;
      return this;
    }

    /** One hour at a root, by default. A child never outlives its parent. */
    public Builder expiresIn(Duration duration) {
      lifetime = once("the expiry", lifetime, Durations.check("a lifetime", duration));
      return this;
    }

    /** The highest label that the agent may see. At a root, by default, what its tools return. */
    public Builder ceiling(Label label) {
      ceiling = once("the ceiling", ceiling, label.classification());
      return this;
    }

    /** How deep delegation may go, counting the root as 0. The default at a root is 3. */
    public Builder maxDepth(int depth) {
      if (depth < 0) {
        throw new IllegalArgumentException("a depth cannot be negative");
      }
      maxDepth = once("the depth", maxDepth, depth);
      return this;
    }

    public Builder maxEffect(Effect effect) {
      maxEffect = once("the effect", maxEffect, effect);
      return this;
    }

    /** Revokes the grant at this denial of its agent's calls in the task, and bars the agent. */
    public Builder revokeAfterDenials(int count) {
      if (count < 1) {
        throw new IllegalArgumentException("the number of denials must be at least 1");
      }
      denials = once("the number of denials", denials, count);
      return this;
    }

    /** Revokes the grant when the app raises this signal for its principal. */
    public Builder revokeOnSignal(String signal) {
      signals.add(Names.check("a signal", signal));
      return this;
    }

    /** The keys of governed memory that the agent may read, and those that it may write. */
    public Builder memory(Region read, Region write) {
      memory = once("the memory scope", memory, Footprint.of(read, write));
      return this;
    }

    /** The parts of shared state that the agent may use. */
    public Builder state(Footprint footprint) {
      state = once("the state scope", state, footprint);
      return this;
    }

    /** The phases in which the agent may change shared state. A child's are cut to its parent's. */
    public Builder phases(String... names) {
      phases =
          once(
              "the list of phases",
              phases,
              Stream.of(names).map(n -> Names.check("a phase", n)).distinct().toList());
      return this;
    }

    public Contract build() {
      if (inheritsBudget && !budget.isEmpty()) {
        throw new IllegalArgumentException(
            "contract " + name + " cannot both inherit a budget and state one");
      }
      return new Contract(this);
    }

    private <T> T once(String term, @Nullable T current, T value) {
      if (current != null) {
        throw new IllegalArgumentException(
            term + " of contract " + Words.quote(name) + " is set twice");
      }
      return Objects.requireNonNull(value);
    }

    private <T> Builder put(String term, Map<String, T> terms, String key, T value) {
      terms.put(key, once(term + " " + Words.quote(key), terms.get(key), value));
      return this;
    }
  }
}
