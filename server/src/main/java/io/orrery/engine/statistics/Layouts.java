package io.orrery.engine.statistics;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.Size;
import io.orrery.partition.HashInterval;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyRange;
import io.orrery.partition.report.LayoutFigures;
import io.orrery.partition.report.RangeFigures;
import java.util.List;
import java.util.Objects;

/** Describes a container's physical partitions. */
public final class Layouts {
  private Layouts() {}

  public static LayoutFigures of(Container container) {
    Layout layout = container.layout();
    return describe(container, layout, layout.state());
  }

  /** The partitions of a state that a merge of the present ones would lead to. */
  public static LayoutFigures of(Container container, ContainerState merged) {
    return describe(container, container.layout(), merged);
  }

  static LayoutFigures describe(Container container, Layout layout, ContainerState state) {
    Offer offer = Objects.requireNonNullElseGet(state.offer(), container::effectiveOffer);
    return new LayoutFigures(
        offer.throughput().ru(),
        state.ranges().ranges().stream()
            .map(range -> describe(container, layout, state, range))
            .toList());
  }

  private static RangeFigures describe(
      Container container, Layout layout, ContainerState state, KeyRange range) {
    HashInterval interval = range.interval();
    List<Partition> holders = layout.overlapping(interval);
    Size size = holders.stream().map(each -> each.counters().size()).reduce(Size.ZERO, Size::plus);
    HashScheme scheme = container.key().scheme();
    Offer own = state.offer();
    return new RangeFigures(
        range.id(),
        interval.min(),
        interval.max(),
        scheme.fraction(interval.min()),
        scheme.fraction(interval.max()),
        state.scale().bytes(size.bytes()),
        size.items(),
        own != null
            ? state.ranges().budgetOf(range, own.throughput().ru())
            : container.budgetOf(holders.get(0)).rate());
  }
}
