package io.orrery.engine.statistics;

import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.CatalogListener;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemReader;
import io.orrery.engine.metering.Metering;
import io.orrery.engine.metering.Target;
import io.orrery.engine.metering.ThrottleMode;
import io.orrery.engine.metering.UsageListener;
import io.orrery.partition.report.History;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.ReportOptions;
import io.orrery.partition.report.Use;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Watches all metered work, and reports on it. Reports may scan, so keep them off event loops. */
public final class Statistics implements UsageListener, CatalogListener {
  private final ItemReader reader;
  private final ThrottleMode throttle;
  private final Clock clock;
  private final Map<Container, Watched> containers = new ConcurrentHashMap<>();

  private record Watched(ContainerUsage usage, SizeSurvey sizes) {}

  private Statistics(ItemReader reader, ThrottleMode throttle, Clock clock) {
    this.reader = reader;
    this.throttle = throttle;
    this.clock = clock;
  }

  public static Statistics watch(
      Catalog catalog, Metering metering, ItemReader reader, Clock clock) {
    var statistics = new Statistics(reader, metering.mode(), clock);
    catalog.containers().forEach(statistics::containerChanged);
    catalog.addListener(statistics);
    metering.addListener(statistics);
    return statistics;
  }

  public PartitionReport report(Container container, ReportOptions options) {
    Watched watched = watched(container);
    try (ContainerView view = reader.view(container)) {
      var reporter = new Reporter(view, watched.usage(), options, throttle.throttles(container));
      return reporter.report(watched.sizes().of(view));
    }
  }

  public History history(Container container, int seconds) {
    ReportOptions.checkSeconds(seconds);
    long now = clock.millis() / 1000;
    return watched(container).usage().history(now - seconds + 1, now);
  }

  /** One physical partition's use in the last seconds, the present one included. */
  public Use use(Container container, int range, int seconds) {
    long first = clock.millis() / 1000 - seconds + 1;
    return Use.of(watched(container).usage().of(range).samplesSince(first));
  }

  public Totals totals(Container container, int range) {
    return watched(container).usage().of(range).totals();
  }

  private Watched watched(Container container) {
    Watched known = containers.get(container);
    if (known != null) {
      return known;
    }
    Watched watched =
        containers.computeIfAbsent(
            container, unused -> new Watched(new ContainerUsage(container), new SizeSurvey()));
    // Work can outlast its container, and must not leave it behind here.
    if (container.isDeleted()) {
      containers.remove(container);
    }
    return watched;
  }

  @Override
  public void containerChanged(Container container) {
    watched(container).usage().noteChanges(clock.millis());
  }

  @Override
  public void containerDeleted(Container container) {
    containers.remove(container);
  }

  @Override
  public void admitted(Target target, long nowMillis) {
    usageOf(target).admitted(target, nowMillis);
  }

  @Override
  public void charged(Target target, double scaledRu, long nowMillis) {
    usageOf(target).charged(target, scaledRu, nowMillis);
  }

  @Override
  public void throttled(Target target, long nowMillis) {
    usageOf(target).throttled(target, nowMillis);
  }

  private PartitionUsage usageOf(Target target) {
    return watched(target.container()).usage().of(target.partition().id());
  }
}
