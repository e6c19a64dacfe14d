package io.orrery.advisor.data;

import io.orrery.model.JsonObject;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the ids that several items have, at eight bytes an item. Where there are too many to look
 * at them all, it looks at those of some hashes, so that an id is followed wholly or not at all.
 */
public final class RepeatedIds {
  private static final int SHARDS = 256;
  private static final int MAX_IDS = 12_000_000;
  private static final int MAX_FOLLOWED_ITEMS = 100_000;

  private final long[][] shards = new long[SHARDS][16];
  private final int[] sizes = new int[SHARDS];
  private int shardsKept = SHARDS;
  private int kept;
  private boolean complete = true;

  public void add(JsonObject item) {
    long hash = Hashes.of(item.get("id"));
    int shard = (int) (hash >>> 56);
    if (shard >= shardsKept) {
      return;
    }
    if (sizes[shard] == shards[shard].length) {
      shards[shard] = Arrays.copyOf(shards[shard], sizes[shard] + sizes[shard] / 2);
    }
    shards[shard][sizes[shard]++] = hash;
    if (++kept > MAX_IDS) {
      complete = false;
      kept -= sizes[--shardsKept];
      shards[shardsKept] = new long[0];
    }
  }

  /** The fingerprints of repeated ids. It frees the rest, so call it once. */
  Set<Long> drain() {
    Set<Long> repeated = new HashSet<>();
    int followed = 0;
    for (int shard = 0; shard < shardsKept; shard++) {
      long[] hashes = shards[shard];
      shards[shard] = new long[0];
      Arrays.sort(hashes, 0, sizes[shard]);
      int end;
      for (int start = 0; start < sizes[shard]; start = end) {
        end = start + 1;
        while (end < sizes[shard] && hashes[end] == hashes[start]) {
          end++;
        }
        if (end - start > 1 && followed >= MAX_FOLLOWED_ITEMS) {
          complete = false;
        } else if (end - start > 1) {
          repeated.add(hashes[start]);
          followed += end - start;
        }
      }
    }
    return repeated;
  }

  /** Whether every id was compared with every other. */
  public boolean isComplete() {
    return complete;
  }
}
