package dev.darc.examples.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM that runs {@link Buyers}, from the same jar or class path as this one. */
final class Child implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 120;

  private final Process process;
  private final Path scratch;

  private Child(Process process, Path scratch) {
    this.process = process;
    this.scratch = scratch;
  }

  static Child start(Path folder) throws IOException {
    // SQLite's driver unpacks a native library, which a killed JVM cannot remove.
    Path scratch = Files.createTempDirectory(folder, "jvm");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + scratch,
            "-cp",
            System.getProperty("java.class.path"),
            Buyers.class.getName(),
            folder.toString());
    return new Child(command.redirectError(ProcessBuilder.Redirect.INHERIT).start(), scratch);
  }

  /** Waits until the JVM prints this line. */
  void await(String line) {
    boolean heard =
        CompletableFuture.supplyAsync(
                () -> process.inputReader(UTF_8).lines().anyMatch(line::equals))
            .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
            .join();
    if (!heard) {
      throw new IllegalStateException("the second JVM never said \"" + line + "\"");
    }
  }

  /** Sends SIGKILL, so that no shutdown hook and no {@code finally} block runs. */
  void kill() {
    if (!process.isAlive()) {
      throw new IllegalStateException("the second JVM failed before it was killed");
    }
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    delete(scratch);
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
