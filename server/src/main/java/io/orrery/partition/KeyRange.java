package io.orrery.partition;

import java.util.List;

/**
 * A physical partition's place in the hash space: a partition key range, in the protocol's words.
 *
 * @param parents every ancestor, oldest first; a client that missed two splits needs them all
 * @param inheritedLsn the highest log sequence number of any parent, after which its own log begins
 */
public record KeyRange(int id, HashInterval interval, List<Integer> parents, long inheritedLsn) {
  public KeyRange {
    parents = List.copyOf(parents);
  }
}
