package dev.darc.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A command cannot work on what it was given. The message has the cause and the remedy. */
final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InputException(String message) {
    super(message);
  }

  InputException(Path file, IOException cause) {
    super(file + ": " + explain(cause), cause);
  }

  private static String explain(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file or directory. Check the path";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "it exists, and darc overwrites nothing. Choose another name";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof CharacterCodingException) {
      return "this is not UTF-8 text. Save it as UTF-8";
    }
    return String.valueOf(
        cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage());
  }
}
