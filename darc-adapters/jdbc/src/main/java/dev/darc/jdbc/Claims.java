package dev.darc.jdbc;

import dev.darc.journal.Append;
import dev.darc.journal.StreamHead;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The streams that a transaction locks: alone if it writes them, shared if it only reads them. */
record Claims(Set<String> all, Set<String> written) {
  static Claims of(List<Append> appends) {
    Claims claims = new Claims(new HashSet<>(), new HashSet<>());
    for (Append append : appends) {
      for (Append.Write write : append.writes()) {
        claims.all.add(write.stream());
        claims.written.add(write.stream());
      }
      for (StreamHead read : append.reads()) {
        claims.all.add(read.stream());
      }
    }
    return claims;
  }

  static Claims toWrite(String stream) {
    return new Claims(Set.of(stream), Set.of(stream));
  }
}
