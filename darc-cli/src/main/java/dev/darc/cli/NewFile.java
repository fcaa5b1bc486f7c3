package dev.darc.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Writes a file that does not exist yet. If that fails, no part of it is left. */
final class NewFile {
  /** Who may read the file. */
  enum Readers {
    OWNER_ONLY,
    DEFAULT
  }

  /** What goes into a file. */
  @FunctionalInterface
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private NewFile() {}

  static void write(Path file, Readers readers, Content content) {
    try {
      fill(create(file, readers), file, readers, content);
    } catch (IOException e) {
      throw new InputException(file, e);
    }
  }

  static void discard(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new InputException(file, e);
    }
  }

  private static FileChannel create(Path file, Readers readers) throws IOException {
    Set<StandardOpenOption> fresh = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    return readers == Readers.OWNER_ONLY && isPosix(file)
        ? FileChannel.open(
            file,
            fresh,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
        : FileChannel.open(file, fresh);
  }

  private static void fill(FileChannel channel, Path file, Readers readers, Content content)
      throws IOException {
    try (channel) {
      if (readers == Readers.OWNER_ONLY && !isPosix(file)) {
        restrictToOwner(file);
      }
      Writer out =
          new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
      content.writeTo(out);
      out.flush();
      channel.force(true);
    } catch (IOException | RuntimeException e) {
      discard(file);
      throw e;
    }
  }

  private static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void restrictToOwner(Path file) throws IOException {
    AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (acl == null) {
      throw new IOException("this file system cannot keep a file private");
    }
    acl.setAcl(
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(acl.getOwner())
                .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                .build()));
  }
}
