package io.orrery.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.orrery.engine.format.StoreKeys.AccountTable;
import io.orrery.store.Batch;
import io.orrery.store.Cursor;
import io.orrery.store.DataDirectory;
import io.orrery.store.Store;
import io.orrery.store.StoreConflict;
import io.orrery.store.StoreConnector;
import io.orrery.store.StoreException;
import io.orrery.store.StoreReader;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Opens a cluster's store, and fills one from a single server's. */
public final class ClusterStores {
  private static final int BATCH_CHANGES = 500;
  private static final int BATCH_BYTES = 4 << 20;
  private static final byte[] LAST_KEY = {(byte) 0xFF};

  private ClusterStores() {}

  /** Connects to Ignite through the cluster module, which no other command loads. */
  public static Store connect(List<String> addresses) {
    try {
      URL[] jars =
          FileUtils.toURLs(jarsOf("cluster-store").stream().map(Path::toFile).toArray(File[]::new));
      var loader = new URLClassLoader(jars, ClusterStores.class.getClassLoader());
      return ServiceLoader.load(StoreConnector.class, loader)
          .findFirst()
          .orElseThrow()
          .connect(addresses);
    } catch (IOException e) {
      throw new StoreException("Cannot load the cluster module", e);
    }
  }

  /** A module's jar and its libraries, as the launcher of a checkout builds them. */
  public static List<Path> jarsOf(String module) throws IOException {
    Path target = Path.of(System.getProperty("orrery.root", ""), module, "target");
    Path jar = target.resolve("orrery-" + module + ".jar");
    if (!Files.exists(jar)) {
      throw new StoreException(
          "A cluster needs the module "
              + module
              + ". Run ./orrery from a checkout, which builds it.");
    }
    try (Stream<Path> libraries = Files.list(target.resolve("lib"))) {
      return Stream.concat(Stream.of(jar), libraries.sorted()).toList();
    }
  }

  /** Marks a new store with the format, and refuses one from a newer version or half filled. */
  static void checkFormat(Store shared) {
    byte[] stored = shared.get(ClusterKeys.FORMAT);
    if (stored == null) {
      markFormat(shared, DataDirectory.FORMAT_VERSION);
    } else if (ByteBuffer.wrap(stored).getInt() == 0) {
      throw new StoreException("A move of data into this cluster has not finished. Run it again.");
    } else if (ByteBuffer.wrap(stored).getInt() > DataDirectory.FORMAT_VERSION) {
      throw new StoreException(
          "The cluster's data was written by a newer version of Orrery. Upgrade this node.");
    }
  }

  /** A name that no other cluster has, not even one that was filled from this one's backup. */
  static String identityOf(Store shared) {
    byte[] key = ClusterKeys.IDENTITY;
    if (shared.get(key) == null) {
      byte[] made = UUID.randomUUID().toString().getBytes(UTF_8);
      try {
        shared.write(new Batch().expect(key, null).put(key, made));
      } catch (StoreConflict anotherNodeNamedIt) {
        return identityOf(shared);
      }
    }
    return new String(requireNonNull(shared.get(key)), UTF_8);
  }

  private static void markFormat(Store shared, int version) {
    shared.write(new Batch().put(ClusterKeys.FORMAT, Ints.toByteArray(version)));
  }

  /** Copies a stopped server's store into a cluster that no node has used, and counts the keys. */
  public static long fill(Store shared, StoreReader source) {
    byte[] format = shared.get(ClusterKeys.FORMAT);
    if (format != null && ByteBuffer.wrap(format).getInt() != 0) {
      throw new StoreException(
          "This cluster is in use already. Data can be moved only into a new one.");
    }
    markFormat(shared, 0);
    if (format != null) {
      byte[] afterFormat = AccountTable.CLUSTER.end();
      shared.write(
          new Batch()
              .deleteSpan(new byte[0], ClusterKeys.FORMAT)
              .deleteSpan(afterFormat, LAST_KEY));
    }
    long keys = copy(source, shared);
    markFormat(shared, DataDirectory.FORMAT_VERSION);
    return keys;
  }

  private static long copy(StoreReader source, Store shared) {
    long keys = 0;
    long bytes = 0;
    var batch = new Batch();
    try (Cursor rows = source.scan(new byte[0], LAST_KEY)) {
      while (rows.next()) {
        byte[] value = rows.value();
        // A directory restored from a cluster's backup has that cluster's own records.
        if (!ClusterKeys.isAccountRecord(rows.key())) {
          batch.put(rows.key(), value);
        }
        bytes += value.length;
        if (++keys % BATCH_CHANGES == 0 || bytes > BATCH_BYTES) {
          shared.write(batch);
          batch = new Batch();
          bytes = 0;
        }
      }
    }
    shared.write(batch);
    return keys;
  }
}
