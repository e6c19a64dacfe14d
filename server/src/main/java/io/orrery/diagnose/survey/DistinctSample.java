package io.orrery.diagnose.survey;

import java.util.Collection;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The texts with the smallest hashes: a fair sample of the distinct ones. Samples of two tables
 * pick the same texts, whatever the order of the rows, so they can be joined.
 */
final class DistinctSample {
  private static final int SIZE = 64;

  private final TreeMap<Long, String> kept = new TreeMap<>();
  private long threshold = Long.MAX_VALUE;

  void add(String text) {
    long hash = scramble(text.hashCode());
    if (hash >= threshold || text.isEmpty()) {
      return;
    }
    kept.putIfAbsent(hash, text);
    if (kept.size() > SIZE) {
      threshold = kept.pollLastEntry().getKey();
    }
  }

  private static long scramble(int hash) {
    return new SplittableRandom(hash).nextLong();
  }

  Collection<String> texts() {
    return kept.values();
  }
}
