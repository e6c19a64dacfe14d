package io.orrery.engine.upkeep;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.catalog.WritePause;
import io.orrery.engine.format.RangeCounters;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Limits;
import io.orrery.partition.KeyRange;
import io.orrery.partition.MergePlan;
import io.orrery.partition.RangeMap;
import io.orrery.partition.SizedRange;
import io.orrery.partition.Throughput;
import io.orrery.store.Draft;
import io.orrery.store.GroupCommitter;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Merges neighbouring physical partitions, in one write to the catalog. */
public final class Merger {
  private final Catalog catalog;
  private final GroupCommitter committer;
  private final Clock clock;

  public Merger(Catalog catalog, GroupCommitter committer, Clock clock) {
    this.catalog = catalog;
    this.committer = committer;
    this.clock = clock;
  }

  /**
   * Merges a container's partitions, and divides its throughput equally among those left. A
   * throughput that they cannot serve is lowered to fit.
   *
   * @param count how many to leave; null for as few as the throughput and the data need
   */
  public ContainerState merge(Container container, @Nullable Integer count) {
    return container.exclusively(
        () -> {
          MergePlan plan = plan(container, count);
          boolean joinsAny = plan.groups().size() < container.layout().ranges().size();
          return joinsAny ? commit(container, plan) : container.state();
        });
  }

  /** The state that {@link #merge} would leave. It changes nothing. */
  public ContainerState predict(Container container, @Nullable Integer count) {
    return container.exclusively(() -> after(container, plan(container, count), committer.draft()));
  }

  private static MergePlan plan(Container container, @Nullable Integer count) {
    List<SizedRange> ranges = container.layout().sizedRanges();
    int needed = container.effectiveOffer().throughput().partitionsNeeded();
    return count == null ? MergePlan.atLeast(ranges, needed) : MergePlan.exactly(ranges, count);
  }

  private static @Nullable Throughput loweredToFit(Container container, int partitions) {
    return container
        .offer()
        .map(Offer::throughput)
        .filter(throughput -> throughput.partitionsNeeded() > partitions)
        .map(
            throughput ->
                throughput.changedTo(
                    (long) partitions * Limits.PHYSICAL_PARTITION_RU, container.scaledBytes()))
        .orElse(null);
  }

  private ContainerState commit(Container container, MergePlan plan) {
    Draft draft = committer.draft();
    try (var pause = new WritePause(draft)) {
      pause.hold(container, container.layout().partitions());
      ContainerState next = after(container, plan, draft);
      catalog.update(container, next, draft);
      return next;
    }
  }

  private ContainerState after(Container container, MergePlan plan, Draft draft) {
    Throughput lowered = loweredToFit(container, plan.groups().size());
    ContainerState next = container.state().withRanges(merged(container, plan, draft));
    return lowered == null
        ? next
        : next.withOffer(container.effectiveOffer().changedTo(lowered, Stamp.next(clock)));
  }

  /** The ranges after the merge. The counters of the new ones are added to the draft. */
  private static RangeMap merged(Container container, MergePlan plan, Draft draft) {
    RangeMap map = container.layout().ranges();
    for (List<SizedRange> group : plan.groups()) {
      if (group.size() == 1) {
        continue;
      }
      List<KeyRange> parents = group.stream().map(SizedRange::range).toList();
      RangeCounters counters =
          parents.stream()
              .map(parent -> RangeCounters.storeKey(container.serial(), parent.id()))
              .map(key -> RangeCounters.decode(draft.get(key)))
              .reduce(RangeCounters.ZERO, RangeCounters::join);
      draft.put(RangeCounters.storeKey(container.serial(), map.nextId()), counters.encode());
      map = map.merge(parents, counters.lsn()).withShares(Map.of());
    }
    return map;
  }
}
