package io.orrery.engine.backup;

import io.orrery.engine.format.StoreKeys;
import io.orrery.model.Failure;
import io.orrery.store.Cursor;
import io.orrery.store.DataDirectory;
import io.orrery.store.Snapshot;
import io.orrery.store.Store;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The backups being taken. Each holds one snapshot of the store, which its client reads page by
 * page while writes go on. The server writes no file, so it works from afar and from memory too.
 */
public final class Backups implements AutoCloseable {
  private static final int MAX_OPEN = 4;
  private static final int PAGE_BYTES = 2 << 20;

  /** A snapshot keeps old data on disk, so one whose client has gone away must be let go. */
  private static final long IDLE_SECONDS = 60;

  private final Store store;
  private final Map<String, Session> sessions = new HashMap<>();

  /** A backup that has begun, and the format of its bytes. */
  public record Begun(String id, int formatVersion) {}

  private static final class Session {
    private final Snapshot snapshot;
    private byte[] nextKey = StoreKeys.first();
    private int nextPage;

    Session(Snapshot snapshot) {
      this.snapshot = snapshot;
    }
  }

  public Backups(Store store) {
    this.store = store;
  }

  /** Begins a backup of every write that has been acknowledged. */
  public synchronized Begun begin() {
    if (sessions.size() >= MAX_OPEN) {
      throw Failure.UNAVAILABLE.because("%d backups are being taken. Retry later.", MAX_OPEN);
    }
    String id = UUID.randomUUID().toString();
    sessions.put(id, new Session(store.snapshot()));
    endIfLeftAt(id, 0);
    return new Begun(id, DataDirectory.FORMAT_VERSION);
  }

  /** The next page. They are numbered so that none can be missed; an empty one ends the backup. */
  public synchronized byte[] page(String id, String number) {
    Session session = sessions.get(id);
    if (session == null) {
      throw Failure.NOT_FOUND.because(
          "That backup has ended, or was left idle for %d seconds. Begin another.", IDLE_SECONDS);
    }
    if (!number.equals(Integer.toString(session.nextPage))) {
      throw Failure.BAD_REQUEST.because("The backup's next page is %d.", session.nextPage);
    }
    byte[] page = read(session);
    if (page.length == 0) {
      end(id);
    } else {
      endIfLeftAt(id, ++session.nextPage);
    }
    return page;
  }

  private static byte[] read(Session session) {
    var page = new ByteArrayOutputStream();
    byte[] next = session.nextKey;
    try (Cursor entries = session.snapshot.scan(next, StoreKeys.end())) {
      while (page.size() < PAGE_BYTES && entries.next()) {
        byte[] key = entries.key();
        BackupFile.writeEntry(page, key, entries.value());
        next = Arrays.copyOf(key, key.length + 1);
      }
    }
    session.nextKey = next;
    return page.toByteArray();
  }

  private void endIfLeftAt(String id, int page) {
    CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> endIfAt(id, page));
  }

  private synchronized void endIfAt(String id, int page) {
    Session session = sessions.get(id);
    if (session != null && session.nextPage == page) {
      end(id);
    }
  }

  public synchronized void end(String id) {
    Session session = sessions.remove(id);
    if (session != null) {
      session.snapshot.close();
    }
  }

  @Override
  public synchronized void close() {
    List.copyOf(sessions.keySet()).forEach(this::end);
  }
}
