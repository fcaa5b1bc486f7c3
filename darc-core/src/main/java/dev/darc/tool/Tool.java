package dev.darc.tool;

import dev.darc.internal.format.Amounts;
import dev.darc.internal.format.Field;
import dev.darc.internal.schema.ArgumentSchema;
import dev.darc.internal.text.Names;
import dev.darc.internal.text.Words;
import dev.darc.json.Json;
import dev.darc.json.JsonException;
import dev.darc.json.JsonObject;
import dev.darc.json.Pointer;
import dev.darc.label.Label;
import dev.darc.label.Levels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the app declares about a tool. Immutable: each method returns a changed copy. With nothing
 * declared, a tool is irreversible, costs nothing, and returns and accepts the lowest label.
 *
 * @param <I> what the tool's function takes
 */
public final class Tool<I> {
  private final String name;
  private final Class<I> input;
  private final Declared declared;

  private Tool(String name, Class<I> input, Declared declared) {
    this.name = name;
    this.input = input;
    this.declared = declared;
  }

  /** A tool whose function takes its arguments as a {@link JsonObject}. */
  public static Tool<JsonObject> named(String name) {
    if (Names.check("a tool", name).contains("*")) {
      throw new IllegalArgumentException("the name of a tool cannot hold *, which marks a pattern");
    }
    return new Tool<>(name, JsonObject.class, new Declared());
  }

  /**
   * Reads an entry of a policy's {@code tools}.
   *
   * @throws JsonException that points to what is wrong
   */
  public static Tool<JsonObject> fromJson(String name, Json json, Levels levels) {
    return ToolFormat.read(name, Field.root(json).orEmpty(), levels);
  }

  /**
   * The function takes a record or a bean whose properties are the arguments. With {@code
   * String.class}, it takes them as JSON text.
   */
  public <T> Tool<T> input(Class<T> type) {
    return new Tool<>(name, type, declared);
  }

  /** Names a guarded method's parameters, for an interface compiled without {@code -parameters}. */
  public Tool<I> parameters(String... names) {
    return with(d -> d.parameters = List.of(names));
  }

  /** The JSON Schema of the arguments. An argument that it does not evaluate is refused. */
  public Tool<I> schema(String jsonSchema) {
    return schema(Json.parse(jsonSchema));
  }

  public Tool<I> schema(Json jsonSchema) {
    return with(d -> d.schema = ArgumentSchema.compile(jsonSchema));
  }

  public Optional<Json> schema() {
    return Optional.ofNullable(declared.schema).map(ArgumentSchema::source);
  }

  public Tool<I> effect(Effect effect) {
    return with(d -> d.effect = effect);
  }

  public Effect effect() {
    return declared.effect;
  }

  /** Each call costs the number that a pointer, such as {@code /amount}, finds in its arguments. */
  public Tool<I> costs(String axis, String pointer) {
    return costs(new Cost.FromArgument(axis, Pointer.parse(pointer)));
  }

  /** Each call costs this much, or reserves this much if the tool then settles its real cost. */
  public Tool<I> costs(String axis, Number amount) {
    return costs(new Cost.Fixed(axis, Amounts.exact(amount)));
  }

  public Tool<I> costs(Cost cost) {
    Names.check("a budget axis", cost.axis());
    if (declared.costs.stream().anyMatch(other -> other.axis().equals(cost.axis()))) {
      throw new IllegalArgumentException(
          name + " already has a cost in " + Words.quote(cost.axis()));
    }
    List<Cost> costs = new ArrayList<>(declared.costs);
    costs.add(cost);
    return with(d -> d.costs = List.copyOf(costs));
  }

  public List<Cost> costs() {
    return declared.costs;
  }

  /** Sets both what the tool returns and what it accepts. */
  public Tool<I> classification(Label label) {
    return returns(label).accepts(label);
  }

  /** The label of what the tool returns. A caller takes it on when its call is admitted. */
  public Tool<I> returns(Label label) {
    Tool<I> labelled = with(d -> d.returns = label.classification());
    return label.isUntrusted() ? labelled.untrusted() : labelled;
  }

  /** The highest label that a caller may have. A read accepts what it returns, by default. */
  public Tool<I> accepts(Label label) {
    return with(d -> d.accepts = label.classification());
  }

  /** The tool returns content that an outsider may have written, such as a web page. */
  public Tool<I> untrusted() {
    return with(d -> d.untrusted = true);
  }

  /** The tool needs no approval when its caller has seen untrusted content. */
  public Tool<I> safeWhenUntrusted() {
    return with(d -> d.safeWhenUntrusted = true);
  }

  /** Running the tool twice with the same arguments does what running it once does. */
  public Tool<I> idempotent() {
    return with(d -> d.idempotent = true);
  }

  /** An agent's certificate must list this integration. */
  public Tool<I> integration(String integration) {
    return with(d -> d.integration = Names.check("an integration", integration));
  }

  public Optional<String> integration() {
    return Optional.ofNullable(declared.integration);
  }

  /** An agent's certificate must list this action. */
  public Tool<I> action(String action) {
    return with(d -> d.action = Names.check("an action", action));
  }

  public Optional<String> action() {
    return Optional.ofNullable(declared.action);
  }

  public String name() {
    return name;
  }

  public Class<I> inputType() {
    return input;
  }

  public List<String> parameterNames() {
    return declared.parameters;
  }

  /** Every argument that the schema admits, unless there is no schema or it leaves that open. */
  public Optional<Set<String>> argumentNames() {
    return Optional.ofNullable(declared.schema).flatMap(ArgumentSchema::names);
  }

  /** What the schema holds against these arguments, in words that quote no value. */
  public Optional<String> schemaViolation(JsonObject args) {
    return declared.schema == null ? Optional.empty() : declared.schema.violation(args);
  }

  /** What the tool returns, defaults applied. */
  public Label returned(Levels levels) {
    Label label = declared.returns == null ? levels.lowest() : levels.adopt(declared.returns);
    return declared.untrusted ? label.untrusted() : label;
  }

  /** What the tool accepts, defaults applied. */
  public Label accepted(Levels levels) {
    if (declared.accepts != null) {
      return levels.adopt(declared.accepts);
    }
    return declared.effect == Effect.READ ? returned(levels).classification() : levels.lowest();
  }

  public boolean isSafeWhenUntrusted() {
    return declared.safeWhenUntrusted;
  }

  public boolean isIdempotent() {
    return declared.idempotent;
  }

  /** What a root grant pins, in the form of a policy file: everything but the schema. */
  public JsonObject pinnedJson() {
    return ToolFormat.write(declared);
  }

  @Override
  public String toString() {
    return name;
  }

  private Tool<I> with(Consumer<Declared> change) {
    Declared copy = declared.copy();
    change.accept(copy);
    return new Tool<>(name, input, copy);
  }
}
