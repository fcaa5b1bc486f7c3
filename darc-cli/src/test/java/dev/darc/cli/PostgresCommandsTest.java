package dev.darc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.darc.Grant;
import dev.darc.jdbc.JdbcJournal;
import dev.darc.journal.JournalKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresCommandsTest {
  private final String schema = "darc_cli_" + UUID.randomUUID().toString().replace("-", "");
  private final PGSimpleDataSource source = new PGSimpleDataSource();

  private void sql(String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Test
  void anOperatorWorksOnPostgresWithNoSecretInTheUrl() throws SQLException {
    String server = Objects.requireNonNullElse(System.getenv("DARC_TEST_POSTGRES_URL"), "");
    assumeTrue(
        !server.isBlank() || "true".equals(System.getenv("CI")),
        "DARC_TEST_POSTGRES_URL is not set");
    source.setUrl(server);
    source.setCurrentSchema(schema);
    JournalKey key = JournalKey.generate();
    Map<String, String> variables =
        Map.of(
            "DARC_JOURNAL", source.getUrl() + "&user=" + source.getUser(),
            "DARC_JOURNAL_KEY", key.toSecretText(),
            "PGPASSWORD", Objects.requireNonNullElse(source.getPassword(), ""));
    sql("CREATE SCHEMA " + schema);
    try {
      Session.in(variables, "approvals", "list").assertUnusable("no DARC journal");
      try (Shop shop = Shop.on(JdbcJournal.postgres(source, key), variables)) {
        Grant grant = shop.grant("kim", "buyer");
        shop.operator("revoke", "--grant", grant.id(), "--reason", "r").succeeded();

        assertThat(grant.stands()).isFalse();
        assertThat(shop.operator("audit", "verify").succeeded().out()).contains("2 streams");
      }
    } finally {
      sql("DROP SCHEMA " + schema + " CASCADE");
    }
  }
}
