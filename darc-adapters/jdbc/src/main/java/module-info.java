/** The durable journal, on SQLite and PostgreSQL. */
module dev.darc.jdbc {
  requires transitive dev.darc;
  requires transitive java.sql;
  requires org.xerial.sqlitejdbc;

  exports dev.darc.jdbc;
}
