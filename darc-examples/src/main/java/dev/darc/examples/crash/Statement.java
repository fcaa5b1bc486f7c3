package dev.darc.examples.crash;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.darc.Grant;
import dev.darc.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What really happened, in a text file that DARC knows nothing of.
 *
 * @param managers the root grants, oldest first
 * @param usedUp the root grants that were refused even 1 usd
 * @param revoked the grants whose revocation returned, oldest first
 */
record Statement(
    List<Paid> payments, List<String> managers, Set<String> usedUp, Set<String> revoked) {
  private static final String FILE = "statement.txt";

  /** One run of the payment tool. */
  record Paid(
      String call,
      String task,
      String grant,
      String invoice,
      int amount,
      boolean afterRevocation) {}

  /** Writes each line straight to the operating system, which keeps it when the JVM dies. */
  static final class Pen implements AutoCloseable {
    private final OutputStream out;

    Pen(Path folder) throws IOException {
      Path file = folder.resolve(FILE);
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.truncate(wholeLines(file).length());
      }
      out = Files.newOutputStream(file, StandardOpenOption.APPEND);
    }

    void paid(Run run, Buyers.Payment payment) {
      write(
          "paid",
          run.id(),
          run.grant().task(),
          run.grant().id(),
          payment.invoice(),
          Integer.toString(payment.amount()));
    }

    void granted(Grant manager) {
      write("granted", manager.id());
    }

    void usedUp(Grant manager) {
      write("used-up", manager.id());
    }

    void revoked(Grant helper) {
      write("revoked", helper.id());
    }

    @Override
    public void close() throws IOException {
      out.close();
    }

    private synchronized void write(String... words) {
      try {
        out.write((String.join(" ", words) + "\n").getBytes(ISO_8859_1));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static Statement read(Path folder) throws IOException {
    Statement statement =
        new Statement(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new LinkedHashSet<>());
    wholeLines(folder.resolve(FILE)).lines().forEach(line -> statement.add(line.split(" ", -1)));
    return statement;
  }

  private void add(String[] words) {
    switch (words[0]) {
      case "paid" ->
          payments.add(
              new Paid(
                  words[1],
                  words[2],
                  words[3],
                  words[4],
                  Integer.parseInt(words[5]),
                  revoked.contains(words[3])));
      case "granted" -> managers.add(words[1]);
      case "used-up" -> usedUp.add(words[1]);
      case "revoked" -> revoked.add(words[1]);
      default -> throw new IllegalStateException("the statement has a line of kind " + words[0]);
    }
  }

  /** A line that a kill cut in two stands for nothing. */
  private static String wholeLines(Path file) throws IOException {
    String text = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1);
  }
}
