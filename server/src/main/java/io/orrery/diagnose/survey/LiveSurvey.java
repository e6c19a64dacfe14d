package io.orrery.diagnose.survey;

import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Phases;
import io.orrery.diagnose.traffic.Place;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.statistics.Statistics;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.History;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.RangeFigures;
import io.orrery.partition.report.ReportOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The traffic of a container on an Orrery server, from its own statistics. */
public final class LiveSurvey {
  private static final int KEYS_PER_LEVEL = 16;

  /** A report on one partition scans its keys, so only so many get one. */
  private static final int MAX_DETAILED = 8;

  private LiveSurvey() {}

  /** The last so many seconds of a container, or those since its partitions last changed. */
  public static ContainerLoad of(Statistics statistics, Container container, int seconds) {
    History history = statistics.history(container, seconds);
    Map<Integer, List<History.Sample>> samples = new HashMap<>();
    long since =
        history.events().stream().mapToLong(event -> event.millis() / 1000 + 1).max().orElse(0);
    for (History.Track track : history.partitions()) {
      samples.put(
          track.id(), track.samples().stream().filter(each -> each.second() >= since).toList());
    }

    int window = (int) Math.max(1, Math.min(seconds, history.to() - since + 1));
    PartitionReport whole =
        statistics.report(container, options(window, ReportOptions.MAX_TOP, null));
    int detailed = 0;
    List<PartitionLoad> partitions = new ArrayList<>();
    for (PartitionReport.Physical physical : whole.partitions()) {
      int id = physical.range().id();
      List<History.Sample> own = samples.getOrDefault(id, List.of());
      if (own.stream().anyMatch(sample -> sample.requests() > 0)) {
        PartitionReport keys =
            physical.use().throttled() > 0 && detailed++ < MAX_DETAILED
                ? statistics.report(container, options(window, KEYS_PER_LEVEL, id))
                : whole;
        partitions.add(partition(physical, own, keys));
      }
    }
    int levels = whole.partitionKey().size();
    return new ContainerLoad(
        new Place("", "", container.database().name(), container.name(), "", 1),
        container.effectiveOffer().throughput(),
        whole.partitions().size(),
        partitions,
        List.of(),
        container.key().scheme(),
        levels,
        whole.largest().stream()
            .filter(large -> large.key().size() == levels)
            .map(
                large ->
                    new LargeKey(
                        PartitionKey.fromJson(large.key()), large.bytes(), history.to(), null))
            .toList(),
        whole.partitions().stream().mapToLong(each -> each.range().bytes()).sum(),
        true,
        List.of());
  }

  private static ReportOptions options(int seconds, int top, @Nullable Integer range) {
    return new ReportOptions(seconds, top, range, PartitionKey.of());
  }

  private static PartitionLoad partition(
      PartitionReport.Physical physical, List<History.Sample> samples, PartitionReport keys) {
    RangeFigures range = physical.range();
    var timeline = new Timeline();
    samples.forEach(
        each -> timeline.add(each.second(), each.ru(), each.requests(), each.throttled()));
    var phases = new Phases(timeline.settle(), range.budget());
    List<Integer> only = List.of(range.id());
    Map<PartitionKey, Double> shares = new HashMap<>();
    keys.busiest().stream()
        .filter(busy -> busy.ranges().contains(range.id()) && busy.ru() > 0)
        .forEach(
            busy ->
                shares.put(
                    PartitionKey.fromJson(busy.key()),
                    Math.min(1, busy.ru() / Math.max(1, physical.use().ru()))));
    List<PartitionKey> someKeys =
        keys.largest().stream()
            .filter(
                large ->
                    large.ranges().equals(only) && large.key().size() == keys.partitionKey().size())
            .map(large -> PartitionKey.fromJson(large.key()))
            .toList();
    return new PartitionLoad(
        range.id(),
        range.budget(),
        timeline.totalRu() / timeline.totalRequests(),
        timeline,
        phases,
        Collections.nCopies(phases.count(), new KeyMix(shares, 0)),
        someKeys);
  }
}
