package dev.darc.internal.conversation;

import dev.darc.internal.format.Times;
import dev.darc.internal.stream.Change;
import dev.darc.internal.stream.Tag;
import dev.darc.internal.taint.Cause;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.text.JsonWriter;
import dev.darc.label.Label;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;

/** The events of a conversation's stream. */
public sealed interface ChatEvent extends Change<Chat> {
  /** A root was granted in the conversation. */
  record TaskStarted(String principal, String slot, Chat.Root root) implements ChatEvent {
    @Override
    public String type() {
      return "task-started";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("principal").value(principal).name("slot").value(slot);
      ChatFold.writeRoot(root, out);
    }

    @Override
    public List<Tag> tags() {
      return List.of(Tag.principal(principal));
    }

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      PMap<String, Chat.Root> roots = chat.roots();
      // Abandoned tasks are dropped now and then, so that the cost is constant on average.
      if (!roots.isEmpty() && position % roots.size() == 0) {
        roots =
            roots.minusAll(
                roots.entrySet().stream()
                    .filter(e -> !e.getValue().expires().isAfter(time))
                    .map(Map.Entry::getKey)
                    .toList());
      }
      return chat.with(chat.historyWith(root.task()))
          .withRoots(roots.plus(slot, root), Times.later(chat.rootsUntil(), root.expires()));
    }
  }

  /** A root completed or was revoked. */
  record TaskEnded(String slot) implements ChatEvent {
    @Override
    public String type() {
      return "task-ended";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("slot").value(slot);
    }

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return chat.withRoots(chat.roots().minus(slot), chat.rootsUntil());
    }
  }

  /** A root's label rose. */
  record LabelRaised(String principal, Cause cause) implements ChatEvent {
    @Override
    public String type() {
      return "conversation-label-raised";
    }

    @Override
    public void write(JsonWriter out) {
      cause.writeMembers(out.name("principal").value(principal));
    }

    @Override
    public List<Tag> tags() {
      return List.of(Tag.principal(principal));
    }

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return new Chat(
          chat.taint().join(cause), chat.barred(), chat.roots(), chat.rootsUntil(), chat.history());
    }
  }

  /** The label that outlives an erasure, without the causes that were erased. */
  record LabelKept(Label label) implements ChatEvent {
    @Override
    public String type() {
      return "conversation-label-kept";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("label").raw(label.toJson().toBytes());
    }

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return new LabelRaised("", new Cause(label, "something whose record was erased"))
          .applyTo(chat, position, time);
    }
  }

  /** An agent was revoked for its denials. */
  record AgentBarred(String agent) implements ChatEvent {
    @Override
    public String type() {
      return "conversation-agent-barred";
    }

    @Override
    public void write(JsonWriter out) {
      out.name("agent").value(agent);
    }

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return new Chat(
          chat.taint(), chat.barred().plus(agent), chat.roots(), chat.rootsUntil(), chat.history());
    }
  }

  /** Memory, or another task, has come to depend on the conversation's tasks. */
  record HistoryKept() implements ChatEvent {
    @Override
    public String type() {
      return "conversation-lineage-kept";
    }

    @Override
    public void write(JsonWriter out) {}

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return chat.with(chat.history().keeping());
    }
  }

  /** The first half of a reset. Every task ends, and the label stays until the history is gone. */
  record Closed() implements ChatEvent {
    @Override
    public String type() {
      return "conversation-closed";
    }

    @Override
    public void write(JsonWriter out) {}

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return chat.withRoots(HashTreePMap.empty(), Instant.EPOCH);
    }
  }

  /** The second half of a reset. */
  record Reset(Taint none) implements ChatEvent {
    @Override
    public String type() {
      return "conversation-reset";
    }

    @Override
    public void write(JsonWriter out) {}

    @Override
    public Chat applyTo(Chat chat, long position, Instant time) {
      return new Chat(
          none, HashTreePSet.empty(), HashTreePMap.empty(), Instant.EPOCH, History.RESET);
    }
  }
}
