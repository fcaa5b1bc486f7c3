package dev.darc.internal.task;

import dev.darc.contract.Contract;
import dev.darc.identity.Certificate;
import dev.darc.identity.Credential;
import dev.darc.internal.authority.Authority;
import dev.darc.internal.authority.PinnedTool;
import dev.darc.internal.authority.Replacement;
import dev.darc.internal.control.Mode;
import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.text.JsonWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A root was granted, or a child delegated. A root also pins the tools that it allows.
 *
 * @param epoch the runtime's epoch that the grant was checked against
 */
public record GrantIssued(Node grant, Task.Origin origin, long epoch, Mode mode)
    implements TaskEvent {
  static GrantIssued read(Task task, Field json, TaskFold fold) {
    Contract contract = fold.contract(json.get("contract").string(), json.get("terms"));
    Node parent = json.find("parent").map(index -> task.grant(index.count())).orElse(null);
    List<Replacement> replacements = new ArrayList<>();
    for (Field each : json.itemsOf("transformed")) {
      String via = each.get("via").string();
      replacements.add(
          new Replacement(
              each.get("index").count(),
              via,
              fold.contract(via, each.get("into")).obligations().get(0)));
    }
    Credential credential =
        json.find("certificate")
            .map(
                held -> new Credential(Certificate.fromJson(held.json()), json.get("key").string()))
            .orElse(null);
    Authority authority =
        parent == null
            ? Authority.root(
                contract, PinnedTool.readAll(json.get("tools"), fold.levels()), fold.levels())
            : parent.authority().narrow(contract, replacements, fold.levels());
    Issue issue =
        new Issue(
            authority.within(credential, fold.levels()),
            List.copyOf(replacements),
            json.get("at").time(),
            json.get("expires").time(),
            fold.levels().read(json.get("label").json()),
            json.find("kind").map(kind -> kind.string(Issue.Link::valueOf)).orElse(Issue.Link.OPEN),
            json.find("link")
                .map(link -> new Issue.Token(link.string(), json.get("keys").strings()))
                .orElse(null));
    String name = json.get("agent").string();
    Agent agent =
        Objects.requireNonNullElseGet(
            task.agent(name), () -> new Agent(name, Taint.none(fold.levels())));
    Node grant = new Node(new Ref(task.id(), task.grants.size()), parent, agent, issue);
    if (parent != null) {
      return new GrantIssued(grant, task.origin(), task.epoch, Mode.ENFORCING);
    }
    Task.Origin origin =
        new Task.Origin(
            json.get("principal").string(),
            json.find("conversation").map(Field::string).orElse(null),
            json.find("slot").map(Field::string).orElse(""),
            json.find("era")
                .map(era -> new Task.Era(era.string(), json.get("session").integer()))
                .orElse(null));
    return new GrantIssued(grant, origin, json.get("epoch").integer(), Mode.ENFORCING);
  }

  @Override
  public String type() {
    return "grant-issued";
  }

  @Override
  public void writeDetails(JsonWriter out) {
    Issue issue = grant.issue;
    Contract contract = issue.authority().contract();
    if (grant.parent == null) {
      writeRoot(out);
    } else {
      out.name("parent").value(grant.parent.index);
    }
    out.name("contract").value(contract.name()).name("terms").raw(contract.toJsonBytes());
    out.name("expires")
        .value(Times.toMicros(issue.expires()))
        .name("label")
        .raw(issue.label().toJson().toBytes());
    if (issue.link() != Issue.Link.OPEN) {
      out.name("kind").value(issue.link().name());
    }
    Credential credential = issue.authority().credential();
    if (credential != null) {
      out.name("certificate")
          .raw(credential.certificate().toJson().toBytes())
          .name("key")
          .value(credential.key());
    }
    if (issue.token() != null) {
      out.name("link").value(issue.token().hash()).name("keys").strings(issue.token().keys());
    }
    if (!issue.replacements().isEmpty()) {
      out.name("transformed").array(issue.replacements(), this::writeReplacement);
    }
    mode.write(out);
  }

  @Override
  public List<Tag> tags() {
    List<Tag> tags = new ArrayList<>(2);
    if (grant.parent == null) {
      tags.add(Tag.principal(origin.principal()));
      Optional.ofNullable(origin.era()).ifPresent(era -> tags.add(Tag.era(era.id())));
    }
    if (grant.agent.grants.isEmpty()) {
      tags.add(Tag.agent(grant.agent.name));
    }
    grant.issue.keys().forEach(key -> tags.add(Tag.key(key)));
    grant
        .authority()
        .contract()
        .revokingSignals()
        .forEach(signal -> tags.add(Tag.signal(origin.principal(), signal)));
    return tags;
  }

  @Override
  public void change(Task task, long position, Instant time) {
    task.origin = origin;
    task.epoch = epoch;
    grant.position = position;
    grant.epoch = epoch;
    task.add(grant);
  }

  @Override
  public Instant liveUntil(Instant before, Instant time) {
    return grant.parent == null ? grant.issue.expires() : before;
  }

  private void writeRoot(JsonWriter out) {
    out.name("principal").value(origin.principal()).name("epoch").value(epoch);
    if (origin.conversation() != null) {
      out.name("conversation").value(origin.conversation()).name("slot").value(origin.slot());
    }
    if (origin.era() != null) {
      out.name("era").value(origin.era().id()).name("session").value(origin.era().session());
    }
    out.name("tools").beginObject();
    grant.authority().tools().forEach((name, rules) -> rules.tool().write(out.key(name)));
    out.endObject();
  }

  private void writeReplacement(Replacement replacement, JsonWriter out) {
    String name =
        Objects.requireNonNull(grant.parent)
            .authority()
            .obligations()
            .get(replacement.index())
            .obligation()
            .name();
    out.beginObject().name("obligation").value(name).name("index").value(replacement.index());
    out.name("via")
        .value(replacement.transformation())
        .name("into")
        .raw(replacement.asContract().toJsonBytes())
        .endObject();
  }
}
