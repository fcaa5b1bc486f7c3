package dev.darc.policy.internal.document;

import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import dev.darc.json.Pointer;
import java.util.List;

/**
 * A value and where it was written. A member of an object is placed at its key.
 *
 * @param children the items or members, in the value's order
 * @param size about how many characters the value would take with every alias written out
 * @param depth how many objects and lists nest here, likewise
 */
public record Node(Json json, Position position, List<Node> children, long size, int depth) {
  static Node scalar(Json json, Position position, String text) {
    return new Node(json, position, List.of(), text.length() + 1L, 0);
  }

  Node at(Position elsewhere) {
    return new Node(json, elsewhere, children, size, depth);
  }

  /** Where the pointer leads, or the last place on its way that exists. */
  public Position positionOf(Pointer pointer) {
    Node node = this;
    for (String segment : pointer.segments()) {
      int index = node.indexOf(segment);
      if (index < 0) {
        break;
      }
      node = node.children.get(index);
    }
    return node.position;
  }

  private int indexOf(String segment) {
    if (json instanceof JsonObject object) {
      return object.names().indexOf(segment);
    }
    return Pointer.ROOT.child(segment).find(json) == null ? -1 : Integer.parseInt(segment);
  }
}
