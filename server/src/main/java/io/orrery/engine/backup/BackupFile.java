package io.orrery.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.store.Batch;
import io.orrery.store.DataDirectory;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;

/**
 * A backup as a file. It is gzipped, which also gives it a checksum and a length.
 *
 * <pre>
 * "orrery backup\n", the store's format version (4), then for each entry in key order:
 * the key's length (4), the value's length (4), the key, the value
 * </pre>
 */
public final class BackupFile {
  private static final byte[] MAGIC = "orrery backup\n".getBytes(UTF_8);
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int BATCH_BYTES = 8 << 20;

  /** More than any key or value, so that a damaged length cannot fill the heap. */
  private static final int MAX_LENGTH = 64 << 20;

  private BackupFile() {}

  /** Starts a file, to which the pages of a backup are then written as they are. */
  public static OutputStream start(OutputStream file, int formatVersion) throws IOException {
    var out =
        new GZIPOutputStream(file, BUFFER_BYTES) {
          {
            def.setLevel(Deflater.BEST_SPEED);
          }
        };
    out.write(MAGIC);
    out.write(ByteBuffer.allocate(Integer.BYTES).putInt(formatVersion).array());
    return out;
  }

  static void writeEntry(ByteArrayOutputStream page, byte[] key, byte[] value) {
    ByteBuffer lengths = ByteBuffer.allocate(2 * Integer.BYTES);
    page.writeBytes(lengths.putInt(key.length).putInt(value.length).array());
    page.writeBytes(key);
    page.writeBytes(value);
  }

  /** Makes a file's data that of a directory which has none: all of it, or nothing. */
  public static void restore(Path file, Path directory, LongConsumer bytesRead) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        var in = open(file, Channels.newInputStream(channel));
        DataDirectory data = DataDirectory.open(directory)) {
      Path staged = data.stageStore();
      try {
        try (Store store = RocksStore.open(staged)) {
          while (copyBatch(in, store)) {
            bytesRead.accept(channel.position());
          }
        }
        data.adoptStore(staged);
      } finally {
        FileUtils.deleteQuietly(staged.toFile());
      }
    } catch (EOFException | ZipException e) {
      throw new IOException(
          file + " is not an Orrery backup, or is damaged or cut short. Nothing was restored.", e);
    }
  }

  private static DataInputStream open(Path file, InputStream bytes) throws IOException {
    var unzipped = new GZIPInputStream(bytes, BUFFER_BYTES);
    var in = new DataInputStream(new BufferedInputStream(unzipped, BUFFER_BYTES));
    if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
      throw new ZipException("wrong header");
    }
    int version = in.readInt();
    if (version != DataDirectory.FORMAT_VERSION) {
      throw new IOException(
          "%s has format %d, and this Orrery restores format %d. Upgrade Orrery."
              .formatted(file, version, DataDirectory.FORMAT_VERSION));
    }
    return in;
  }

  /** Says whether there is more. */
  private static boolean copyBatch(DataInputStream in, Store store) throws IOException {
    var batch = new Batch();
    long bytes = 0;
    while (bytes < BATCH_BYTES && hasMore(in)) {
      byte[] key = new byte[length(in)];
      byte[] value = new byte[length(in)];
      in.readFully(key);
      in.readFully(value);
      batch.put(key, value);
      bytes += key.length + value.length;
    }
    store.write(batch);
    return hasMore(in);
  }

  private static boolean hasMore(InputStream in) throws IOException {
    in.mark(1);
    boolean more = in.read() >= 0;
    in.reset();
    return more;
  }

  private static int length(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > MAX_LENGTH) {
      throw new ZipException("impossible length");
    }
    return length;
  }
}
