package dev.darc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.darc.json.JsonException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads a key or a certificate. */
final class TextFile {
  private static final int MOST_BYTES = 1 << 20;

  private TextFile() {}

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException(file + ": at over 1 MB, this is no key or certificate");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      throw new InputException(file, e);
    }
  }

  /** Names the file in whatever the parser objects to. */
  static <T> T parse(Path file, Function<String, T> parser) {
    try {
      return parser.apply(read(file));
    } catch (IllegalArgumentException e) {
      throw new InputException(file + ": " + objection(e));
    }
  }

  /** What a parser objects to, and at which member if the text is JSON. */
  static String objection(IllegalArgumentException error) {
    String member = error instanceof JsonException json ? json.at().toString() : "";
    return (member.isEmpty() ? "" : "at " + member + ", ") + error.getMessage();
  }
}
