/** The durable journal, on SQLite and PostgreSQL. */
@NullMarked
package dev.darc.jdbc;

import org.jspecify.annotations.NullMarked;
