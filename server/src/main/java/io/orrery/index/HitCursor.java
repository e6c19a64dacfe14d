package io.orrery.index;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Hits, one at a time. */
public interface HitCursor {
  /** The next hit, or null at the end. */
  @Nullable Hit next();

  /** Merges cursors that are each in an order. */
  static HitCursor merge(List<HitCursor> cursors, Comparator<Hit> order) {
    record Head(Hit hit, HitCursor cursor) {}

    if (cursors.size() == 1) {
      return cursors.get(0);
    }
    var heads = new PriorityQueue<Head>(Comparator.comparing(Head::hit, order));
    Deque<HitCursor> spent = new ArrayDeque<>(cursors);
    return () -> {
      for (HitCursor cursor = spent.poll(); cursor != null; cursor = spent.poll()) {
        Hit hit = cursor.next();
        if (hit != null) {
          heads.add(new Head(hit, cursor));
        }
      }
      Head first = heads.poll();
      if (first == null) {
        return null;
      }
      spent.add(first.cursor());
      return first.hit();
    };
  }
}
