package io.orrery.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * A note, beside RocksDB's files, of how many changes they hold. RocksDB takes damage in its log or
 * manifest for the torn end that a crash leaves, and opens as an older store. The note tells the
 * two apart.
 *
 * <p>It is rewritten after each sync but never synced itself, so a loss of power can leave it
 * behind or unreadable, but not ahead. The bytes are the count (8) and its complement (8).
 */
final class SequenceMark implements AutoCloseable {
  private static final String NAME = "orrery.sequence";
  private static final int BYTES = 2 * Long.BYTES;

  /** Not a channel, which an interrupt would close. */
  private final RandomAccessFile file;

  SequenceMark(Path directory) throws IOException {
    file = new RandomAccessFile(directory.resolve(NAME).toFile(), "rw");
  }

  /** The count of a store that has been opened before: zero if the note is unreadable. */
  static OptionalLong read(Path directory) throws IOException {
    if (Files.notExists(directory.resolve(NAME))) {
      return OptionalLong.empty();
    }
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(directory.resolve(NAME)));
    boolean whole = bytes.limit() == BYTES && bytes.getLong(0) == ~bytes.getLong(Long.BYTES);
    return OptionalLong.of(whole ? bytes.getLong(0) : 0);
  }

  static void forget(Path directory) throws IOException {
    Files.deleteIfExists(directory.resolve(NAME));
  }

  synchronized void write(long sequence) {
    try {
      file.seek(0);
      file.write(ByteBuffer.allocate(BYTES).putLong(sequence).putLong(~sequence).array());
    } catch (IOException e) {
      // The write that this follows is durable, and must not be reported as failed.
      LoggerFactory.getLogger(SequenceMark.class).debug("Cannot write {}", NAME, e);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }
}
