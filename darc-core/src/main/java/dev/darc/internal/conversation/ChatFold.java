package dev.darc.internal.conversation;

import dev.darc.internal.format.Field;
import dev.darc.internal.format.Times;
import dev.darc.internal.stream.Change;
import dev.darc.internal.stream.Fold;
import dev.darc.internal.taint.Cause;
import dev.darc.internal.taint.Taint;
import dev.darc.internal.text.JsonWriter;
import dev.darc.journal.StreamStatus;
import dev.darc.label.Levels;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;

/** Reads a conversation's stream. */
public final class ChatFold implements Fold<Chat> {
  public static final String PREFIX = "conversation/";

  private final Levels levels;
  private final Chat empty;

  public ChatFold(Levels levels) {
    this.levels = levels;
    empty =
        new Chat(
            Taint.none(levels),
            HashTreePSet.empty(),
            HashTreePMap.empty(),
            Instant.EPOCH,
            History.NONE);
  }

  @Override
  public Chat initial(String stream) {
    return empty;
  }

  @Override
  public @Nullable Change<Chat> read(Chat chat, String type, Field json) {
    return switch (type) {
      case "task-started" ->
          new ChatEvent.TaskStarted(
              json.get("principal").string(), json.get("slot").string(), readRoot(json));
      case "task-ended" -> new ChatEvent.TaskEnded(json.get("slot").string());
      case "conversation-label-raised" ->
          new ChatEvent.LabelRaised(json.get("principal").string(), Cause.read(json, levels));
      case "conversation-agent-barred" -> new ChatEvent.AgentBarred(json.get("agent").string());
      case "conversation-label-kept" ->
          new ChatEvent.LabelKept(levels.read(json.get("label").json()));
      case "conversation-lineage-kept" -> new ChatEvent.HistoryKept();
      case "conversation-closed" -> new ChatEvent.Closed();
      case "conversation-reset" -> new ChatEvent.Reset(empty.taint());
      default -> null;
    };
  }

  /** A conversation that remembers nothing is over when its tasks are. */
  @Override
  public StreamStatus status(Chat chat, List<Change<Chat>> changes, Instant time) {
    Chat next = chat;
    for (Change<Chat> change : changes) {
      next = change.applyTo(next, 1, time);
    }
    boolean remembers =
        !next.taint().causes().isEmpty() || !next.barred().isEmpty() || next.history().kept();
    return new StreamStatus(
        remembers ? StreamStatus.FOREVER : Times.later(time, next.rootsUntil()), false);
  }

  @Override
  public void writeSnapshot(Chat chat, JsonWriter out) {
    chat.taint().write(out.name("taint"));
    chat.history().write(out.name("history"));
    out.name("barred").strings(chat.barred()).name("roots").beginObject();
    chat.roots()
        .forEach(
            (slot, root) -> {
              writeRoot(root, out.key(slot).beginObject());
              out.endObject();
            });
    out.endObject();
  }

  @Override
  public Chat readSnapshot(String stream, Field json) {
    Chat chat =
        new Chat(
            Taint.read(json.get("taint"), levels),
            HashTreePSet.from(json.get("barred").strings()),
            empty.roots(),
            Instant.EPOCH,
            History.read(json.get("history")));
    for (Field slot : json.get("roots").members()) {
      Chat.Root root = readRoot(slot);
      chat =
          chat.withRoots(
              chat.roots().plus(slot.name(), root), Times.later(chat.rootsUntil(), root.expires()));
    }
    return chat;
  }

  static void writeRoot(Chat.Root root, JsonWriter out) {
    out.name("task").value(root.task()).name("expires").value(Times.toMicros(root.expires()));
  }

  private static Chat.Root readRoot(Field json) {
    return new Chat.Root(json.get("task").string(), json.get("expires").time());
  }
}
