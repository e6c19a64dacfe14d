package io.orrery.engine.upkeep;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.catalog.OfferOwner;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Redistribution;
import io.orrery.partition.SizedRange;
import io.orrery.partition.Throughput;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Changes throughput, and how it is divided among physical partitions. */
public final class Scaler {
  private final Catalog catalog;
  private final Splitter splitter;
  private final Clock clock;

  public Scaler(Catalog catalog, Splitter splitter, Clock clock) {
    this.catalog = catalog;
    this.splitter = splitter;
    this.clock = clock;
  }

  /**
   * Replaces an offer, after as many splits as the new throughput needs. Lowering never merges.
   *
   * @param change gives the new throughput from the current offer, or throws
   */
  public Offer scale(OfferOwner owner, Function<Offer, Throughput> change) {
    if (owner instanceof Container container) {
      return container.exclusively(() -> scaleContainer(container, change));
    }
    return scaleDatabase((Database) owner, change);
  }

  private Offer scaleContainer(Container container, Function<Offer, Throughput> change) {
    Offer current = ownOffer(container);
    Throughput throughput = change.apply(current);
    boolean split = splitToServe(container, throughput);
    Offer offer = current.changedTo(throughput, Stamp.next(clock));
    ContainerState next = container.state().withOffer(offer);
    // Shares that were chosen for other partitions mean nothing for these.
    RangeMap ranges = split ? next.ranges().withShares(Map.of()) : next.ranges();
    catalog.update(container, next.withRanges(Redistribution.fitted(ranges, throughput.ru())));
    return offer;
  }

  private synchronized Offer scaleDatabase(Database database, Function<Offer, Throughput> change) {
    Offer current = database.offer().orElseThrow();
    Throughput throughput = change.apply(current);
    for (Container container : database.sharingContainers()) {
      try {
        container.exclusively(() -> splitToServe(container, throughput));
      } catch (RequestException refusal) {
        // One that was deleted meanwhile needs no splits.
        if (!container.isDeleted()) {
          throw refusal;
        }
      }
    }
    Offer offer = current.changedTo(throughput, Stamp.next(clock));
    catalog.setOffer(database, offer);
    return offer;
  }

  private boolean splitToServe(Container container, Throughput throughput) {
    int missing = throughput.partitionsNeeded() - container.layout().ranges().size();
    for (int i = 0; i < missing; i++) {
      splitOnce(container);
    }
    return missing > 0;
  }

  /** Cutting beside a lone key would only make empty slivers, so the next fullest goes first. */
  private void splitOnce(Container container) {
    var order = SizedRange.splitOrder(container.key().scheme());
    List<SizedRange> ranges = container.layout().sizedRanges().stream().sorted(order).toList();
    for (SizedRange sized : ranges) {
      if (sized.bytes() > 0 && splitter.splitIfDivisible(container, sized.range())) {
        return;
      }
    }
    SizedRange widest =
        ranges.stream().map(sized -> new SizedRange(sized.range(), 0)).min(order).orElseThrow();
    splitter.split(container, widest.range().id(), null);
  }

  /** Gives the named ranges these RU/s and the others the rest; with none named, all the same. */
  public RangeMap redistribute(Container container, Map<Integer, Integer> targets) {
    return container.exclusively(
        () -> {
          int totalRu = ownOffer(container).throughput().ru();
          RangeMap current = container.layout().ranges();
          RangeMap next =
              targets.isEmpty()
                  ? current.withShares(Map.of())
                  : Redistribution.apply(current, totalRu, targets);
          catalog.update(container, container.state().withRanges(next));
          return next;
        });
  }

  private static Offer ownOffer(Container container) {
    return container
        .offer()
        .orElseThrow(
            () ->
                Failure.BAD_REQUEST.because(
                    "%s shares its database's throughput, and has none of its own.", container));
  }
}
