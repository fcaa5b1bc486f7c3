package dev.darc.policy.internal.document;

import dev.darc.internal.text.Words;
import dev.darc.json.JsonArray;
import dev.darc.json.JsonLimits;
import dev.darc.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects one object or list, within the limits whatever aliases have put into it. */
final class Branch {
  private final Position start;
  private final JsonLimits limits;
  private final int level;
  private final List<Node> items = new ArrayList<>();
  private final Map<String, Node> members = new LinkedHashMap<>();
  private final Map<String, Position> written = new HashMap<>();
  private long size = 1;
  private int depth = 1;

  /** Starts a branch that lies inside {@code level} others. */
  Branch(Position start, JsonLimits limits, int level) {
    this.start = start;
    this.limits = limits;
    this.level = level;
    checkDepth(start);
  }

  void add(Node item) {
    count(item, 0);
    items.add(item);
  }

  void put(String key, Position at, Node value) {
    claim(key, at);
    Node member = value.at(at);
    count(member, key.length());
    members.put(key, member);
  }

  /** Refuses a key that this object has already written. */
  void claim(String key, Position at) {
    Position first = written.putIfAbsent(key, at);
    if (first != null) {
      throw new SyntaxException(
          at,
          "duplicate key %s, which is also on line %d. Keep one of them"
              .formatted(Words.quote(key), first.line()));
    }
  }

  /** Takes the members of another object, but for those that this one has or goes on to write. */
  void merge(Node object) {
    List<String> names = object.json().asObject().names();
    for (int i = 0; i < names.size(); i++) {
      count(object.children().get(i), names.get(i).length());
      members.putIfAbsent(names.get(i), object.children().get(i));
    }
  }

  Node toObject() {
    return new Node(
        JsonObject.of(members, Node::json), start, List.copyOf(members.values()), size, depth);
  }

  Node toList() {
    return new Node(JsonArray.of(items, Node::json), start, List.copyOf(items), size, depth);
  }

  static void checkSize(long size, JsonLimits limits, Position at) {
    if (size > limits.bytes()) {
      throw new SyntaxException(
          at,
          "with its aliases written out, the file is past the size limit of %d bytes"
              .formatted(limits.bytes()));
    }
  }

  private void count(Node child, int keyLength) {
    size += child.size() + keyLength;
    depth = Math.max(depth, child.depth() + 1);
    checkSize(size, limits, child.position());
    checkDepth(child.position());
  }

  private void checkDepth(Position at) {
    if (level + depth > limits.nesting()) {
      throw new SyntaxException(at, "the value is past the nesting limit of " + limits.nesting());
    }
  }
}
