package io.orrery.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** The folder that holds a server's data, locked to one process and marked with its format. */
public final class DataDirectory implements AutoCloseable {
  /** Raise this, with a migration, whenever docs/storage.md changes what stored bytes mean. */
  public static final int FORMAT_VERSION = 1;

  private static final String FORMAT_FILE = "orrery.format";
  private static final String LOCK_FILE = "orrery.lock";

  private final Path root;
  private final FileChannel lock;

  private DataDirectory(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  /**
   * Opens a directory, creating it if need be.
   *
   * @throws StoreException if it is in use, from a newer version, someone else's, or cannot be
   *     written
   */
  public static DataDirectory open(Path path) {
    Path root = path.toAbsolutePath().normalize();
    try {
      Files.createDirectories(root);
      var directory =
          new DataDirectory(root, FileChannel.open(root.resolve(LOCK_FILE), CREATE, WRITE));
      try {
        directory.takeLock();
        directory.checkFormat();
        return directory;
      } catch (IOException | StoreException e) {
        directory.close();
        throw e;
      }
    } catch (IOException e) {
      throw new StoreException("Cannot use " + root + " as the data directory (" + e + ").");
    }
  }

  /** As {@link #open}, for a directory that a server has used. */
  public static DataDirectory openExisting(Path path) {
    if (Files.notExists(path.resolve(FORMAT_FILE))) {
      throw new StoreException(
          path + " is not an Orrery data directory: it has no " + FORMAT_FILE + ".");
    }
    return open(path);
  }

  /** Where the data is kept unless the user says otherwise. */
  public static Path usualPath() {
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(home, ".orrery", "data");
  }

  private void takeLock() throws IOException {
    boolean taken;
    try {
      taken = lock.tryLock() != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      taken = false;
    }
    if (!taken) {
      throw new StoreException(
          "The data directory %s is in use by another Orrery server. Stop that one, or give this"
                  .formatted(root)
              + " one its own --data.");
    }
  }

  private void checkFormat() throws IOException {
    Path file = root.resolve(FORMAT_FILE);
    if (Files.notExists(file)) {
      initialise(file);
      return;
    }
    String text = Files.readString(file).strip();
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new StoreException(file + " is damaged: it should hold a format version.");
    }
    if (Integer.parseInt(text) > FORMAT_VERSION) {
      throw new StoreException(
          ("The data directory %s was written by a newer version of Orrery (format %s; this one"
                  + " reads format %d). Upgrade Orrery, or give it another --data.")
              .formatted(root, text, FORMAT_VERSION));
    }
  }

  private void initialise(Path formatFile) throws IOException {
    for (Path own : List.of(store(), index(), certificate())) {
      if (Files.exists(own)) {
        throw new StoreException(
            ("%s is not an Orrery data directory: it has no %s, and Orrery would overwrite its '%s'."
                    + " Give --data a new or empty folder.")
                .formatted(root, FORMAT_FILE, own.getFileName()));
      }
    }
    Path draft = root.resolve(FORMAT_FILE + ".new");
    Files.writeString(draft, FORMAT_VERSION + "\n", CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
    Files.move(draft, formatFile, StandardCopyOption.ATOMIC_MOVE);
    syncFolder(root);
    // RocksDB syncs what is in its folder, but not the names that lead to it.
    Files.createDirectory(store());
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      syncFolder(folder);
    }
  }

  /** An empty folder in which to build a store for this directory, which must have none. */
  public Path stageStore() throws IOException {
    if (Files.exists(store()) && !PathUtils.isEmptyDirectory(store())) {
      throw new StoreException(root + " already holds data. Give --data a new or empty folder.");
    }
    Path staged = root.resolve("store.new");
    FileUtils.deleteDirectory(staged.toFile());
    return Files.createDirectory(staged);
  }

  /** Puts a finished store from {@link #stageStore} in its place, in one step. */
  public void adoptStore(Path staged) throws IOException {
    FileUtils.deleteDirectory(index().toFile());
    Files.deleteIfExists(store());
    Files.move(staged, store(), StandardCopyOption.ATOMIC_MOVE);
    syncFolder(root);
  }

  /** Makes the names in a folder durable. */
  public static void syncFolder(Path folder) throws IOException {
    // Windows cannot open a folder, and has no need to.
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        && Files.isWritable(folder)
        && Files.isReadable(folder)) {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
  }

  public Path root() {
    return root;
  }

  public Path store() {
    return root.resolve("store");
  }

  /** Holds only what can be rebuilt from the store. */
  public Path index() {
    return root.resolve("index");
  }

  public Path certificate() {
    return root.resolve("tls");
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
