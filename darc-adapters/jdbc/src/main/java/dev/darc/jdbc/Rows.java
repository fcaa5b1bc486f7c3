package dev.darc.jdbc;

import dev.darc.journal.Append;
import dev.darc.journal.Entry;
import dev.darc.journal.StreamHead;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the appends that share a commit add to the tables. */
final class Rows {
  record EventRow(String stream, Entry entry) {}

  record StreamRow(StreamHead head, long snapshot, long liveUntil, boolean waiting, long written) {}

  record TagRow(String tag, String stream) {}

  private final List<EventRow> events = new ArrayList<>();
  private final Map<String, StreamRow> streams = new LinkedHashMap<>();
  private final List<TagRow> tags = new ArrayList<>();

  void add(Append append) {
    for (Append.Write write : append.writes()) {
      for (Entry entry : write.entries()) {
        events.add(new EventRow(write.stream(), entry));
      }
      for (String tag : write.tags()) {
        tags.add(new TagRow(tag, write.stream()));
      }
      streams.put(
          write.stream(),
          new StreamRow(
              write.head(),
              write.snapshot(),
              Micros.floor(write.status().liveUntil()),
              write.status().waiting(),
              Micros.floor(append.time())));
    }
  }

  List<EventRow> events() {
    return events;
  }

  /** One for each stream, as its last write left it. */
  Collection<StreamRow> streams() {
    return streams.values();
  }

  List<TagRow> tags() {
    return tags;
  }
}
