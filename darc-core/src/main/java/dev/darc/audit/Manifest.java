package dev.darc.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.darc.audit.Verification.Fault;
import dev.darc.identity.Signer;
import dev.darc.identity.VerifyingKey;
import dev.darc.internal.format.Field;
import dev.darc.internal.format.Signatures;
import dev.darc.internal.stream.Payloads;
import dev.darc.internal.stream.Streams;
import dev.darc.journal.Entry;
import dev.darc.journal.Hash;
import dev.darc.journal.Journal;
import dev.darc.journal.StreamHead;
import dev.darc.journal.StreamQuery;
import dev.darc.json.Json;
import dev.darc.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A signed list of stream heads, as JSON Lines: a header, one line for each stream, and a signature
 * over a running hash of what the lines before it mean.
 */
final class Manifest {
  private static final int FORMAT = 1;
  private static final String NAME = "manifest";
  private static final String DOMAIN = "darc/1/manifest\n";

  private final Journal journal;
  private Hash running = Hash.ZERO;

  Manifest(Journal journal) {
    this.journal = journal;
  }

  void write(Signer signer, Instant time, Consumer<Json> out) {
    Consumer<Json> signed = out.andThen(this::absorb);
    signed.accept(
        JsonObject.builder()
            .put("darc_manifest", FORMAT)
            .put("journal", journal.key().id())
            .put("time", time.toString())
            .build());
    Streams.forEach(
        journal,
        StreamQuery.ALL,
        head ->
            signed.accept(
                JsonObject.builder()
                    .put("stream", head.stream())
                    .put("position", head.position())
                    .put("hash", head.hash().toString())
                    .build()));
    out.accept(
        JsonObject.builder()
            .put("signature", Signatures.write(signer.signChecked(message())))
            .build());
  }

  /**
   * Reports what the manifest lists and the journal lacks, but only if the manifest is the
   * signer's.
   */
  void check(Path file, VerifyingKey signer, Tally into) throws IOException {
    Tally found = new Tally();
    long number = 0;
    byte[] signature = null;
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      for (String text = lines.readLine(); text != null; text = lines.readLine()) {
        number++;
        if (text.isBlank()) {
          continue;
        }
        Field line = Field.root(Json.parseFile(text));
        if (signature != null) {
          throw new IllegalArgumentException("more follows the signature");
        } else if (running.equals(Hash.ZERO)) {
          checkHeader(line);
        } else if (line.has("signature")) {
          signature = line.get("signature").string(Signatures::read);
          continue;
        } else {
          Fault fault =
              checkHead(
                  new StreamHead(
                      line.get("stream").string(),
                      line.get("position").integer(),
                      line.get("hash").string(Hash::parse)));
          if (fault != null) {
            found.add(fault);
          }
        }
        absorb(line.json());
      }
      if (signature == null || !signer.verifies(message(), signature)) {
        throw new IllegalArgumentException(
            signature == null
                ? "it ends before its signature"
                : "it was changed, or was not signed by " + signer);
      }
      found.result().faults().forEach(into::add);
    } catch (IllegalArgumentException | ArithmeticException e) {
      into.add(new Fault(NAME, number, String.valueOf(e.getMessage())));
    }
  }

  private void checkHeader(Field header) {
    if (!header.has("darc_manifest") || header.get("darc_manifest").integer() != FORMAT) {
      throw new IllegalArgumentException("this is not a manifest in format " + FORMAT);
    }
    if (!header.get("journal").string().equals(journal.key().id())) {
      throw new IllegalArgumentException("it is the manifest of another journal");
    }
  }

  private @Nullable Fault checkHead(StreamHead signed) {
    String stream = signed.stream();
    long position = journal.tail(stream, Long.MAX_VALUE - 1).head().position();
    if (position < signed.position()) {
      return new Fault(
          stream,
          position + 1,
          position == 0
              ? "the stream was deleted"
              : "the stream was cut short: the manifest lists " + signed.position() + " events");
    }
    List<Entry> entries = journal.read(stream, signed.position() - 1, 1);
    Entry entry = entries.isEmpty() ? null : entries.get(0);
    if (entry != null && entry.position() == signed.position()) {
      return entry.hash().equals(signed.hash())
          ? null
          : new Fault(
              stream, signed.position(), "the event is not the one that the manifest lists");
    }
    boolean excused =
        entry != null
            && (journal.dropsHistory() || Walk.markerOf(Payloads.PRUNED, stream, entry) != null);
    return excused ? null : new Fault(stream, signed.position(), "the event is missing");
  }

  private void absorb(Json line) {
    running = Hash.sha256((running + new String(line.toNormalBytes(), UTF_8)).getBytes(UTF_8));
  }

  private byte[] message() {
    return (DOMAIN + running).getBytes(UTF_8);
  }
}
