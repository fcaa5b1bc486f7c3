package dev.darc.internal.authority;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.darc.contract.Contract;
import dev.darc.contract.Obligation;
import dev.darc.decision.Denial;
import dev.darc.decision.Reason;
import dev.darc.internal.text.Words;
import dev.darc.label.Levels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns contracts into authority. It runs the app's transformations, so it is called under no lock.
 */
public final class ContractCompiler {
  private static final int ROOTS_KEPT = 256;

  private final Levels levels;
  private final ToolRegistry tools;
  private final Conditions conditions;
  private final Map<String, Obligation.Transformation> transformations;

  /** Keyed by identity: two equal contracts may hold different code. */
  private final Cache<Contract, Root> roots =
      Caffeine.newBuilder().weakKeys().maximumSize(ROOTS_KEPT).executor(Runnable::run).build();

  private record Root(Authority authority, int toolsVersion) {}

  /** A child's authority, and the reason to refuse it if its contract asks for too much. */
  public record Child(
      Authority authority, List<Replacement> replacements, @Nullable Denial objection) {}

  public ContractCompiler(
      Levels levels,
      ToolRegistry tools,
      Conditions conditions,
      Map<String, Obligation.Transformation> transformations) {
    this.levels = levels;
    this.tools = tools;
    this.conditions = conditions;
    this.transformations = Map.copyOf(transformations);
  }

  /**
   * Compiles a root against the tools registered now.
   *
   * @throws IllegalArgumentException if the contract names something that does not exist
   */
  public Authority root(Contract contract) {
    int version = tools.version();
    Root root = roots.getIfPresent(contract);
    if (root == null || root.toolsVersion != version) {
      if (!contract.transformations().isEmpty()) {
        throw new IllegalArgumentException(
            "contract "
                + Words.quote(contract.name())
                + " transforms an obligation, and a root inherits none");
      }
      admit(contract);
      root = new Root(Authority.root(contract, tools.pinned(), levels), version);
      roots.put(contract, root);
    }
    return root.authority;
  }

  /**
   * Compiles a child.
   *
   * @throws IllegalArgumentException if one of its restrictions names something that does not exist
   */
  public Child child(Authority parent, Contract contract) {
    Optional<Denial> objection = new Escalation(parent, contract, levels).find();
    if (objection.isEmpty()) {
      admit(contract);
    }
    List<Replacement> replacements = new ArrayList<>();
    for (Map.Entry<String, String> asked : contract.transformations().entrySet()) {
      objection =
          objection.or(
              () -> transform(parent, contract, asked.getKey(), asked.getValue(), replacements));
    }
    return new Child(
        parent.narrow(contract, replacements, levels),
        List.copyOf(replacements),
        objection.orElse(null));
  }

  private void admit(Contract contract) {
    contract.checkNames(tools.names(), tools::argumentsOf);
    contract.conditions().forEach(conditions::register);
  }

  private Optional<Denial> transform(
      Authority parent, Contract child, String name, String via, List<Replacement> into) {
    Obligation.Transformation transformation = transformations.get(via);
    String asked =
        "the obligation " + Words.quote(name) + " to be replaced through " + Words.quote(via);
    if (transformation == null) {
      return Optional.of(
          Escalation.denial(name, child, asked + ", which is not a registered transformation"));
    }
    int before = into.size();
    try {
      for (int i = 0; i < parent.obligations().size(); i++) {
        Obligation inherited = parent.obligations().get(i).obligation();
        Obligation replaced =
            inherited.name().equals(name) ? transformation.apply(inherited).orElse(null) : null;
        if (replaced != null) {
          Replacement replacement = new Replacement(i, via, replaced);
          admit(replacement.asContract());
          into.add(replacement);
        }
      }
    } catch (RuntimeException e) {
      return Optional.of(
          new Denial(
              Reason.CHECK_ERROR,
              name,
              "the transformation " + Words.quote(via) + " failed: " + e,
              "The obligation could not be replaced. Hand it on unchanged."));
    }
    return into.size() > before
        ? Optional.empty()
        : Optional.of(
            Escalation.denial(name, child, asked + ", which applies to nothing that it inherits"));
  }
}
