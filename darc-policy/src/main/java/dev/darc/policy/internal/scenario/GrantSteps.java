package dev.darc.policy.internal.scenario;

import dev.darc.Grant;
import dev.darc.Principal;
import dev.darc.contract.Contract;
import dev.darc.internal.format.Field;
import dev.darc.json.Json;
import java.util.Optional;

/** The steps that start and end grants. */
final class GrantSteps {
  private GrantSteps() {}

  /** With no {@code as}, a grant goes by its agent's name, or else its contract's. */
  private record Holder(String name, String agent) {
    static Holder of(Field contract, Field step) {
      Optional<String> agent = step.find("agent").map(field -> Script.name("an agent", field));
      String name =
          step.find("as")
              .map(field -> Script.name("a grant", field))
              .or(() -> agent)
              .orElseGet(
                  () ->
                      contract.json().kind() == Json.Kind.STRING
                          ? contract.string()
                          : "step " + (Integer.parseInt(step.name()) + 1));
      return new Holder(name, agent.orElse(name));
    }
  }

  static Action grant(Field subject, Field step, Script script) {
    Holder holder = Holder.of(subject, step);
    Contract contract = script.contract(subject, holder.agent);
    String principal = Script.principal(step);
    Optional<String> conversation =
        step.find("conversation").map(field -> Script.name("a conversation", field));
    script.introduce(holder.name);
    return stage -> {
      Principal user = stage.darc().principal(principal);
      return stage.name(
          holder.name,
          conversation.isPresent()
              ? user.conversation(conversation.get()).tryGrant(holder.agent, contract)
              : user.tryGrant(holder.agent, contract));
    };
  }

  static Action delegate(Field subject, Field step, Script script) {
    Holder holder = Holder.of(subject, step);
    Contract contract = script.contract(subject, holder.agent);
    String parent = script.grant(step.get("from"));
    script.introduce(holder.name);
    return stage ->
        stage.with(
            parent, grant -> stage.name(holder.name, grant.delegate(holder.agent, contract)));
  }

  static Action complete(Field subject, Field step, Script script) {
    String name = script.grant(subject);
    return stage -> stage.with(name, Grant::complete);
  }

  static Action revoke(Field subject, Field step, Script script) {
    String name = script.grant(subject);
    return stage ->
        stage.with(
            name,
            grant -> {
              grant.revoke("a step of the scenario revoked it");
              return Stage.DONE;
            });
  }
}
