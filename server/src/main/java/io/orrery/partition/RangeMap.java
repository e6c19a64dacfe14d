package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A container's physical partitions, which tile the hash space. Ids are never reused and bounds
 * never change: a split or merge retires ranges and adds new ones.
 *
 * @param ranges the live ranges, in hash order
 * @param retired the former bounds of each retired id
 * @param shares each live range's fraction of the throughput; empty when it is divided equally
 */
public record RangeMap(
    List<KeyRange> ranges, Map<Integer, HashInterval> retired, Map<Integer, Double> shares) {

  /** Orrery's own limit, which bounds the size of the catalog and the cost of planning a merge. */
  public static final int MAX_RANGES = 1000;

  public RangeMap {
    ranges = List.copyOf(ranges);
    retired = Map.copyOf(retired);
    shares = Map.copyOf(shares);
  }

  /** The layout of a new container. */
  public static RangeMap equalRanges(HashScheme scheme, int count) {
    checkCount(count);
    List<KeyRange> ranges = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      var interval = new HashInterval(scheme.boundary(i, count), scheme.boundary(i + 1, count));
      ranges.add(new KeyRange(i, interval, List.of(), 0));
    }
    return new RangeMap(ranges, Map.of(), Map.of());
  }

  private static void checkCount(int count) {
    if (count < 1 || count > MAX_RANGES) {
      throw Failure.BAD_REQUEST.because(
          "A container can have from 1 to %d physical partitions.", MAX_RANGES);
    }
  }

  public int size() {
    return ranges.size();
  }

  /** The next free id. It grows with every split and merge, so it also serves as a version. */
  public int nextId() {
    return ranges.size() + retired.size();
  }

  /** The position in {@link #ranges()} of the range that holds a hash. */
  public int indexOf(KeyHash hash) {
    int low = 0;
    int high = ranges.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (hash.isBefore(ranges.get(middle).interval().max())) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  public KeyRange rangeOf(KeyHash hash) {
    return ranges.get(indexOf(hash));
  }

  public Optional<KeyRange> find(int id) {
    return ranges.stream().filter(range -> range.id() == id).findFirst();
  }

  /** The bounds of a range, live or retired. */
  public Optional<HashInterval> boundsOf(int id) {
    return Optional.ofNullable(retired.get(id)).or(() -> find(id).map(KeyRange::interval));
  }

  public List<KeyRange> overlapping(HashInterval interval) {
    int first = indexOf(interval.min());
    int end = first;
    while (end < size() && ranges.get(end).interval().overlaps(interval)) {
      end++;
    }
    return ranges.subList(first, end);
  }

  public double shareOf(KeyRange range) {
    return shares.getOrDefault(range.id(), 1.0 / size());
  }

  /** The RU/s that a range gets of a container's total. What passes the ceiling is wasted. */
  public double budgetOf(KeyRange range, int totalRu) {
    return Math.min(Limits.PHYSICAL_PARTITION_RU, Math.round(totalRu * shareOf(range) * 1e6) / 1e6);
  }

  public RangeMap withShares(Map<Integer, Double> newShares) {
    return new RangeMap(ranges, retired, newShares);
  }

  public void checkCanSplit(KeyRange parent, KeyHash at) {
    checkCount(size() + 1);
    HashInterval whole = parent.interval();
    if (!whole.min().isBefore(at) || !at.isBefore(whole.max())) {
      throw Failure.BAD_REQUEST.because(
          "The hash '%s' is not inside range %d, which runs from '%s' to '%s'.",
          at, parent.id(), whole.min(), whole.max());
    }
  }

  /** Cuts a range in two at a hash, which goes to the second child. */
  public RangeMap split(KeyRange parent, KeyHash at, long lastLsn) {
    checkCanSplit(parent, at);
    HashInterval whole = parent.interval();
    var halves = List.of(new HashInterval(whole.min(), at), new HashInterval(at, whole.max()));
    return replace(List.of(parent), halves, lastLsn);
  }

  /** Joins neighbours, given in hash order, into one range. */
  public RangeMap merge(List<KeyRange> parents, long lastLsn) {
    KeyHash min = parents.get(0).interval().min();
    KeyHash max = parents.get(parents.size() - 1).interval().max();
    return replace(parents, List.of(new HashInterval(min, max)), lastLsn);
  }

  private RangeMap replace(List<KeyRange> parents, List<HashInterval> intervals, long lastLsn) {
    SortedSet<Integer> ancestors = new TreeSet<>();
    Map<Integer, HashInterval> nowRetired = new HashMap<>(retired);
    for (KeyRange parent : parents) {
      ancestors.addAll(parent.parents());
      ancestors.add(parent.id());
      nowRetired.put(parent.id(), parent.interval());
    }
    List<KeyRange> children =
        IntStream.range(0, intervals.size())
            .mapToObj(
                i -> new KeyRange(nextId() + i, intervals.get(i), List.copyOf(ancestors), lastLsn))
            .toList();
    List<KeyRange> live = new ArrayList<>(ranges);
    int first = live.indexOf(parents.get(0));
    live.subList(first, first + parents.size()).clear();
    live.addAll(first, children);
    return new RangeMap(live, nowRetired, inheritShares(parents, children));
  }

  private Map<Integer, Double> inheritShares(List<KeyRange> parents, List<KeyRange> children) {
    if (shares.isEmpty()) {
      return shares;
    }
    Map<Integer, Double> inherited = new HashMap<>(shares);
    double freed =
        parents.stream().mapToDouble(range -> shares.getOrDefault(range.id(), 0.0)).sum();
    parents.forEach(parent -> inherited.remove(parent.id()));
    children.forEach(child -> inherited.put(child.id(), freed / children.size()));
    return inherited;
  }
}
