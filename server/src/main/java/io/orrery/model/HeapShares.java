package io.orrery.model;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How the heap is shared out among kinds of work, so that no load can exhaust it. Work that finds
 * its share spent is refused before it starts, with {@link #busy}.
 */
public final class HeapShares {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final long MEGABYTE = 1 << 20;

  public static final int CONNECTIONS = (int) (HEAP_BYTES / (48 * 1024));

  /** Request heads that have partly arrived, and answers that clients have yet to take. */
  public static final long BUFFERED_BYTES = HEAP_BYTES / 8;

  /** Large request bodies that have partly arrived. */
  public static final long ARRIVING_BYTES = HEAP_BYTES / 16;

  /** Whole requests that wait or run, by what they take once parsed. */
  public static final long UNDER_WAY_BYTES = HEAP_BYTES / 8;

  /** Writes that wait for the disk. */
  public static final long UNSYNCED_BYTES = HEAP_BYTES / 32;

  /** Items that are kept from their write until they are indexed. */
  public static final long UNINDEXED_BYTES = HEAP_BYTES / 64;

  /** Threads for requests that scan or wait. Each may hold a page, and a sort's keys. */
  public static final int WORKERS = (int) Math.max(4, Math.min(16, HEAP_BYTES / (96 * MEGABYTE)));

  /** Queries that hold all their rows in memory, at one time. */
  public static final int WHOLE_QUERIES = (int) Math.max(1, HEAP_BYTES / (512 * MEGABYTE));

  /** Orrery's own: tells a busy server from a spent budget. */
  public static final int BUSY_SUBSTATUS = 9002;

  private HeapShares() {}

  /** A 429, since SDKs retry no other refusal of a write. The waits vary, to spread the retries. */
  public static RequestException busy() {
    return Failure.THROTTLED
        .because("The server is overloaded, and did not run the request. Retry shortly.")
        .withSubstatus(BUSY_SUBSTATUS)
        .withRetryAfter(Duration.ofMillis(ThreadLocalRandom.current().nextInt(100, 500)));
  }
}
