package io.orrery.engine.query;

import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.items.Scope;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyHash;
import io.orrery.partition.LogicalKey;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.analysis.KeyScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a query can touch: the request's scope, narrowed to the keys that the filter allows.
 *
 * @param intervals in hash order, and without overlap
 * @param partitions never empty: a query that can match nothing still has to be told so
 * @param key the logical partition, if it is a single one
 */
public record Reach(
    Scope scope,
    List<HashInterval> intervals,
    List<Partition> partitions,
    @Nullable LogicalKey key) {

  public static Reach of(Layout layout, BoundQuery query, Scope scope) {
    KeyDefinition definition = layout.state().definition().key();
    KeyScope keys = query.keys(definition);
    List<HashInterval> intervals = new ArrayList<>();
    Set<Partition> partitions = new LinkedHashSet<>();
    for (HashInterval allowed : keys.intervals()) {
      allowed.intersection(scope.interval()).ifPresent(intervals::add);
    }
    intervals.forEach(interval -> partitions.addAll(layout.overlapping(interval)));
    if (partitions.isEmpty()) {
      partitions.add(layout.at(scope.interval().min()));
    }
    LogicalKey key = scope.logicalKey(definition).orElse(null);
    if (key == null && keys.isSingleKey() && !intervals.isEmpty()) {
      key = new LogicalKey(keys.keys().get(0), intervals.get(0).min());
    }
    return new Reach(scope, intervals, List.copyOf(partitions), key);
  }

  boolean isEverything() {
    return intervals.size() == 1 && intervals.get(0).equals(HashInterval.ALL);
  }

  boolean contains(ItemAddress address) {
    return isEverything() || (covers(address.hash()) && scope.contains(address));
  }

  private boolean covers(KeyHash hash) {
    int found =
        Collections.binarySearch(
            intervals, HashInterval.point(hash), Comparator.comparing(HashInterval::min));
    int last = found >= 0 ? found : -found - 2;
    return last >= 0 && intervals.get(last).contains(hash);
  }
}
