package dev.darc.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.darc.internal.format.CanonicalJson;
import dev.darc.internal.format.Field;
import dev.darc.internal.format.Signatures;
import dev.darc.internal.text.Names;
import dev.darc.json.Json;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonException;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import dev.darc.label.Label;
import dev.darc.tool.Tool;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an owner says that an agent may ever do. Where a contract says less, the contract applies.
 * Reading one checks only its shape; a {@link TrustStore} checks its signature.
 */
public final class Certificate {
  private static final JsonLimits LIMITS = new JsonLimits(256 << 10, 8, 20, 20);

  private static final String DOMAIN = "darc/1/certificate\n";
  private static final String SIGNATURE = "signature";

  private final JsonObject body;
  private final byte[] signature;
  private final String agent;
  private final String name;
  private final Owner owner;
  private final Instant created;
  private final Instant expires;
  private final Set<String> integrations;
  private final Set<String> actions;
  private final String maxClassification;
  private final boolean mayInvoke;
  private final Set<String> invokers;
  private final int maxDepth;

  private Certificate(JsonObject body, byte[] signature) {
    this.body = body;
    this.signature = signature;
    Field json =
        Field.root(body)
            .only(
                "agent_id",
                "agent_name",
                "created_at",
                "expires_at",
                "owner",
                "capabilities",
                "delegation");
    agent = json.get("agent_id").string(named("an agent"));
    name = json.get("agent_name").string(named("an agent"));
    created = json.get("created_at").string(Certificate::instant);
    expires = json.get("expires_at").string(Certificate::instant);
    if (!expires.isAfter(created)) {
      throw json.get("expires_at").error("a certificate must expire after it is created");
    }
    Field by = json.get("owner").only("type", "id", "org_id");
    owner =
        by.attempt(
            () ->
                new Owner(
                    by.get("type").string(), by.get("id").string(), by.get("org_id").string()));
    Field can = json.get("capabilities").only("integrations", "actions", "max_classification");
    integrations = Set.copyOf(can.get("integrations").strings(named("an integration")));
    actions = Set.copyOf(can.get("actions").strings(named("an action")));
    maxClassification = can.get("max_classification").string(named("a level"));
    Field delegation =
        json.get("delegation")
            .only("can_invoke_agents", "can_be_invoked_by", "max_delegation_depth");
    mayInvoke = delegation.get("can_invoke_agents").bool();
    invokers = Set.copyOf(delegation.get("can_be_invoked_by").strings(named("an agent")));
    maxDepth = delegation.get("max_delegation_depth").count();
  }

  /** Starts a certificate that permits nothing. */
  public static Builder forAgent(String agent, Owner owner) {
    return new Builder(agent, owner);
  }

  /**
   * Reads a signed certificate, however it is spaced and its keys are ordered.
   *
   * @throws JsonException if it is not one
   */
  public static Certificate parse(String text) {
    return fromJson(LIMITS.parseFile(text));
  }

  public static Certificate fromJson(Json json) {
    return new Certificate(
        unsigned(json), Field.root(json).get(SIGNATURE).string(Signatures::read));
  }

  /**
   * Signs a certificate that is written as JSON. A signature that it already has is replaced.
   *
   * @throws JsonException if it is not in the shape of one
   */
  public static Certificate sign(Json json, Signer owner) {
    Certificate draft = new Certificate(unsigned(json), new byte[0]);
    return new Certificate(draft.body, owner.signChecked(draft.signedBytes()));
  }

  /** The agent's id, which is its name in grants. */
  public String agent() {
    return agent;
  }

  public String displayName() {
    return name;
  }

  public Owner owner() {
    return owner;
  }

  public Instant created() {
    return created;
  }

  /** The certificate is invalid from this instant on, and no grant under it lasts longer. */
  public Instant expires() {
    return expires;
  }

  /** The name of the highest level that the agent may see. */
  public String maxClassification() {
    return maxClassification;
  }

  public int maxDepth() {
    return maxDepth;
  }

  /**
   * Whether the tool's integration and action, where it declares them, are among the capabilities.
   */
  public boolean permits(Tool<?> tool) {
    return tool.integration().map(integrations::contains).orElse(true)
        && tool.action().map(actions::contains).orElse(true);
  }

  public boolean mayInvokeAgents() {
    return mayInvoke;
  }

  public boolean mayBeInvokedBy(String caller) {
    return invokers.contains(caller);
  }

  public JsonObject toJson() {
    JsonObject.Builder json = JsonObject.builder();
    body.forEach(json::put);
    return json.put(SIGNATURE, Signatures.write(signature)).build();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Certificate that
        && body.equals(that.body)
        && Arrays.equals(signature, that.signature);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(signature);
  }

  /** The JSON text. */
  @Override
  public String toString() {
    return toJson().toString();
  }

  boolean isSignedBy(VerifyingKey key) {
    return key.verifies(signedBytes(), signature);
  }

  private byte[] signedBytes() {
    return (DOMAIN + CanonicalJson.of(body)).getBytes(UTF_8);
  }

  private static JsonObject unsigned(Json json) {
    JsonObject.Builder body = JsonObject.builder();
    Field.root(json).members().stream()
        .filter(member -> !member.name().equals(SIGNATURE))
        .forEach(member -> body.put(member.name(), member.json()));
    return body.build();
  }

  private static UnaryOperator<String> named(String what) {
    return text -> Names.check(what, text);
  }

  private static Instant instant(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "a time must be written with its zone, like 2027-01-01T00:00:00Z", e);
    }
  }

  /** Collects what a certificate permits. What is left out is not permitted. */
  public static final class Builder {
    private final String agent;
    private final Owner owner;
    private final List<String> integrations = new ArrayList<>();
    private final List<String> actions = new ArrayList<>();
    private final List<String> invokers = new ArrayList<>();
    private String name;
    private String level = Label.PUBLIC.level();
    private boolean mayInvoke;
    private int maxDepth;

    private Builder(String agent, Owner owner) {
      this.agent = agent;
      this.owner = owner;
      name = agent;
    }

    @CanIgnoreReturnValue
    public Builder displayName(String text) {
      name = text;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder integrations(String... names) {
      integrations.addAll(List.of(names));
      return this;
    }

    @CanIgnoreReturnValue
    public Builder actions(String... names) {
      actions.addAll(List.of(names));
      return this;
    }

    /** {@code PUBLIC} by default. A certificate limits the level; compartments are a contract's. */
    @CanIgnoreReturnValue
    public Builder maxClassification(Label label) {
      if (!label.compartments().isEmpty()) {
        throw new IllegalArgumentException(
            "a certificate holds a level alone. Put compartments in the contract's ceiling");
      }
      level = label.level();
      return this;
    }

    @CanIgnoreReturnValue
    public Builder mayInvokeAgents() {
      mayInvoke = true;
      return this;
    }

    @CanIgnoreReturnValue
    public Builder invokedBy(String... callers) {
      invokers.addAll(List.of(callers));
      return this;
    }

    /** How deep any chain that holds this agent may go, counting the root as 0. Zero by default. */
    @CanIgnoreReturnValue
    public Builder maxDepth(int depth) {
      maxDepth = depth;
      return this;
    }

    public Certificate sign(Signer ownersKey, Instant created, Instant expires) {
      return Certificate.sign(
          JsonObject.builder()
              .put("agent_id", agent)
              .put("agent_name", name)
              .put("created_at", created.toString())
              .put("expires_at", expires.toString())
              .put(
                  "owner",
                  JsonObject.builder()
                      .put("type", owner.type())
                      .put("id", owner.id())
                      .put("org_id", owner.organization())
                      .build())
              .put(
                  "capabilities",
                  JsonObject.builder()
                      .put("integrations", JsonArray.of(integrations, Json::of))
                      .put("actions", JsonArray.of(actions, Json::of))
                      .put("max_classification", level)
                      .build())
              .put(
                  "delegation",
                  JsonObject.builder()
                      .put("can_invoke_agents", Json.of(mayInvoke))
                      .put("can_be_invoked_by", JsonArray.of(invokers, Json::of))
                      .put("max_delegation_depth", maxDepth)
                      .build())
              .build(),
          ownersKey);
    }
  }
}
