package dev.darc.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a running shop on a SQLite journal of its own. */
abstract class ShopTest {
  @TempDir Path folder;
  Path file;
  Shop shop;

  @BeforeEach
  void open() {
    file = folder.resolve("darc.db");
    shop = Shop.in(file);
  }

  @AfterEach
  void close() {
    shop.close();
  }
}
