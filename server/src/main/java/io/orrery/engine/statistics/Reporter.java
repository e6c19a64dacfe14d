package io.orrery.engine.statistics;

import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Scale;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.Failure;
import io.orrery.model.PropertyPath;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyRange;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.Finding;
import io.orrery.partition.report.History;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.PartitionReport.BusyKey;
import io.orrery.partition.report.PartitionReport.LargeKey;
import io.orrery.partition.report.PartitionReport.Physical;
import io.orrery.partition.report.PartitionReport.Provisioned;
import io.orrery.partition.report.RangeFigures;
import io.orrery.partition.report.ReportOptions;
import io.orrery.partition.report.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one report on one container. */
final class Reporter {
  private final ContainerView view;
  private final Container container;
  private final ContainerUsage usage;
  private final ReportOptions options;
  private final boolean enforced;
  private final Scale scale;
  private final long firstSecond;

  Reporter(ContainerView view, ContainerUsage usage, ReportOptions options, boolean enforced) {
    this.view = view;
    this.container = view.container();
    this.usage = usage;
    this.options = options;
    this.enforced = enforced;
    this.scale = view.layout().state().scale();
    this.firstSecond = view.nowSeconds() - options.seconds() + 1;
  }

  PartitionReport report(SizeSurvey.Result whole) {
    List<RangeFigures> ranges =
        Layouts.describe(container, view.layout(), view.layout().state()).ranges();
    HashInterval interval = keyInterval();
    SizeSurvey.Result listed =
        options.narrowsKeys()
            ? new SizeSurvey.Result(KeySizes.measure(view, interval, options.top()), 0)
            : whole;
    return new PartitionReport(
        container.toString(),
        container.key().paths().stream().map(PropertyPath::toString).toList(),
        provisioned(),
        scale.storage(),
        scale.load(),
        options.seconds(),
        listed.sizes().count(),
        listed.ageSeconds(),
        ranges.stream().map(range -> new Physical(range, useSince(range, firstSecond))).toList(),
        largest(listed.sizes(), options.top()),
        busiest(interval),
        findings(ranges, whole.sizes()));
  }

  private HashInterval keyInterval() {
    HashInterval prefixed = container.key().intervalOf(options.prefix());
    Integer id = options.range();
    if (id == null) {
      return prefixed;
    }
    KeyRange range =
        view.layout()
            .ranges()
            .find(id)
            .orElseThrow(
                () -> Failure.NOT_FOUND.because("The container has no physical partition %d.", id));
    return range.interval().intersection(prefixed).orElse(HashInterval.NONE);
  }

  private Provisioned provisioned() {
    boolean shared = container.offer().isEmpty();

    Throughput throughput = container.effectiveOffer().throughput();
    int minimum = throughput.minimum(container.offerOwner().scaledBytes());
    return new Provisioned(throughput.mode(), throughput.ru(), minimum, shared, enforced);
  }

  private Use useSince(RangeFigures range, long second) {
    return Use.of(usage.of(range.id()).samplesSince(second));
  }

  private List<LargeKey> largest(KeySizes sizes, int top) {
    return sizes.levels().stream()
        .flatMap(level -> level.stream().limit(top))
        .map(
            entry ->
                new LargeKey(
                    entry.key().toJson(),
                    rangesOf(entry.key()),
                    scale.bytes(entry.size().bytes()),
                    entry.size().items()))
        .toList();
  }

  private List<BusyKey> busiest(HashInterval interval) {
    KeyUse use = usage.keysSince(firstSecond);
    List<PartitionKey> keys =
        Stream.concat(use.cents().keySet().stream(), use.throttled().keySet().stream())
            .distinct()
            .filter(key -> key.startsWith(options.prefix()))
            .sorted(
                Comparator.comparingDouble(use::ru)
                    .thenComparingLong(use::throttled)
                    .reversed()
                    .thenComparing(PartitionKey::toString))
            .toList();
    return IntStream.rangeClosed(1, container.key().levels())
        .boxed()
        .flatMap(
            length ->
                keys.stream()
                    .filter(key -> key.size() == length)
                    .filter(key -> container.key().intervalOf(key).overlaps(interval))
                    .limit(options.top()))
        .map(key -> new BusyKey(key.toJson(), rangesOf(key), use.ru(key), use.throttled(key)))
        .toList();
  }

  private List<Integer> rangesOf(PartitionKey key) {
    return view.layout().ranges().overlapping(container.key().intervalOf(key)).stream()
        .map(KeyRange::id)
        .toList();
  }

  private List<Finding> findings(List<RangeFigures> ranges, KeySizes sizes) {
    // Use from before a change of budgets says nothing about whether the trouble is still there.
    long since =
        usage.eventsSince(firstSecond).stream()
            .mapToLong(Reporter::secondAfter)
            .reduce(firstSecond, Math::max);
    List<Physical> recent =
        ranges.stream().map(range -> new Physical(range, useSince(range, since))).toList();
    int levels = container.key().levels();
    List<Finding> findings =
        new ArrayList<>(StorageFindings.of(ranges, largest(sizes, ReportOptions.MAX_TOP), levels));
    findings.addAll(
        new HeatFindings(recent, levels, enforced, id -> usage.of(id).keysSince(since)).find());
    findings.sort(Comparator.comparing(Finding::kind));
    return findings;
  }

  private static long secondAfter(History.Event event) {
    return event.millis() / 1000 + 1;
  }
}
