package dev.darc.jdbc;

/** What opening does where there is no journal. */
enum IfAbsent {
  CREATE,
  REFUSE
}
