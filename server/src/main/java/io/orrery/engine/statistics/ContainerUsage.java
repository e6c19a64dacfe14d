package io.orrery.engine.statistics;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.partition.HashInterval;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyRange;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.History;
import io.orrery.partition.report.History.Event;
import io.orrery.partition.report.History.Kind;
import io.orrery.partition.report.History.Track;
import io.orrery.partition.report.ReportOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The recent use of one container's partitions, live and retired, and the changes made to them. */
final class ContainerUsage {
  private static final int MAX_EVENTS = 1000;

  private final Container container;
  private final Map<Integer, PartitionUsage> byRange = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Deque<Event> events = new ArrayDeque<>();
  private RangeMap knownRanges;
  private Throughput knownThroughput;

  ContainerUsage(Container container) {
    this.container = container;
    this.knownRanges = container.layout().ranges();
    this.knownThroughput = container.effectiveOffer().throughput();
  }

  PartitionUsage of(int range) {
    PartitionUsage usage = byRange.get(range);
    return usage != null ? usage : byRange.computeIfAbsent(range, id -> new PartitionUsage());
  }

  /** The busiest keys of the whole container, wherever splits and merges have since put them. */
  KeyUse keysSince(long firstSecond) {
    return KeyUse.sum(byRange.values().stream().map(each -> each.keysSince(firstSecond)).toList());
  }

  /** Records how the container differs from when this was last called. */
  synchronized void noteChanges(long nowMillis) {
    ContainerState state = container.state();
    RangeMap ranges = state.ranges();
    Throughput throughput = container.effectiveOffer().throughput();
    if (ranges.nextId() != knownRanges.nextId()) {
      Kind kind = ranges.size() > knownRanges.size() ? Kind.SPLIT : Kind.MERGE;
      List<Integer> parents = idsOnlyIn(knownRanges, ranges);
      add(new Event(nowMillis, kind, parents, idsOnlyIn(ranges, knownRanges), throughput.ru()));
      long oldest = nowMillis / 1000 - ReportOptions.MAX_SECONDS;
      byRange
          .entrySet()
          .removeIf(
              entry ->
                  ranges.retired().containsKey(entry.getKey())
                      && entry.getValue().isIdleSince(oldest));
    } else if (!ranges.shares().equals(knownRanges.shares())) {
      add(new Event(nowMillis, Kind.REDISTRIBUTION, List.of(), List.of(), throughput.ru()));
    }
    if (!throughput.equals(knownThroughput)) {
      add(new Event(nowMillis, Kind.THROUGHPUT, List.of(), List.of(), throughput.ru()));
    }
    knownRanges = ranges;
    knownThroughput = throughput;
  }

  private static List<Integer> idsOnlyIn(RangeMap these, RangeMap others) {
    return these.ranges().stream()
        .filter(range -> others.rangeOf(range.interval().min()).id() != range.id())
        .map(KeyRange::id)
        .toList();
  }

  private void add(Event event) {
    if (events.size() == MAX_EVENTS) {
      events.removeFirst();
    }
    events.add(event);
  }

  synchronized List<Event> eventsSince(long firstSecond) {
    return events.stream().filter(event -> event.millis() / 1000 >= firstSecond).toList();
  }

  History history(long firstSecond, long lastSecond) {
    RangeMap ranges = container.layout().ranges();
    List<Track> tracks = new ArrayList<>();
    for (KeyRange range : ranges.ranges()) {
      tracks.add(track(range.id(), range.interval(), false, firstSecond));
    }
    for (int id : byRange.keySet().stream().sorted().toList()) {
      HashInterval former = ranges.retired().get(id);
      if (former != null && !of(id).isIdleSince(firstSecond)) {
        tracks.add(track(id, former, true, firstSecond));
      }
    }
    return new History(firstSecond, lastSecond, tracks, eventsSince(firstSecond));
  }

  private Track track(int id, HashInterval bounds, boolean retired, long firstSecond) {
    HashScheme scheme = container.key().scheme();
    return new Track(
        id,
        bounds.min(),
        bounds.max(),
        scheme.fraction(bounds.min()),
        scheme.fraction(bounds.max()),
        retired,
        of(id).samplesSince(firstSecond));
  }
}
