package io.orrery.advisor;

import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.diagnose.remedy.Remedies;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.diagnose.survey.LiveSurvey;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Phases;
import io.orrery.diagnose.traffic.Place;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.statistics.Statistics;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.ReportOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The remedies that keep a container's key, and so cost no copy. */
public final class PresentKeyRemedies {
  private PresentKeyRemedies() {}

  /**
   * Those for the throttling that the container has had in the last seconds, best first. A
   * container that shares its database's throughput has none of its own to change.
   */
  public static List<Remedy> forTraffic(
      Statistics statistics, Container container, int seconds, Price price) {
    return container.offer().isEmpty()
        ? List.of()
        : cheaper(LiveSurvey.of(statistics, container, seconds), price);
  }

  /** Those for its real traffic if that was throttled, or else for the workload of some advice. */
  public static List<Remedy> forAdvice(Statistics statistics, Container container, Advice advice) {
    List<Remedy> observed =
        forTraffic(statistics, container, ReportOptions.MAX_SECONDS, advice.price());
    Candidate present = advice.presentKey().orElse(null);
    if (!observed.isEmpty()
        || container.offer().isEmpty()
        || present == null
        || present.traffic() == null) {
      return observed;
    }
    return cheaper(predicted(container, advice, present, present.traffic()), advice.price());
  }

  private static List<Remedy> cheaper(ContainerLoad load, Price price) {
    return load.hotPartitions().isEmpty()
        ? List.of()
        : new Remedies(load, price)
            .ranked().stream().filter(each -> !each.kind().movesData()).toList();
  }

  /**
   * One second of the predicted load. A layout other than the container's own is numbered afresh.
   */
  private static ContainerLoad predicted(
      Container container, Advice advice, Candidate present, Candidate.Usage usage) {
    List<KeyRange> ranges = container.layout().ranges().ranges();
    int count = present.partitions().size();
    double price = usage.ruPerSecond() / advice.perSecond();
    List<PartitionLoad> loads = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Candidate.Partition partition = present.partitions().get(index);
      double admitted = Math.min(partition.ru(), partition.budget());
      var timeline = new Timeline();
      timeline.add(0, admitted, admitted / price, (partition.ru() - admitted) / price);
      var phases = new Phases(timeline.settle(), partition.budget());
      int id = count == ranges.size() ? ranges.get(index).id() : index;
      List<KeyMix> mixes =
          Collections.nCopies(phases.count(), keysOf(partition, usage, container.key()));
      loads.add(
          new PartitionLoad(id, partition.budget(), price, timeline, phases, mixes, List.of()));
    }
    Throughput real = container.effectiveOffer().throughput();
    return new ContainerLoad(
        new Place("", "", container.database().name(), container.name(), "", 1),
        new Throughput(
            real.mode(), usage.throughput(), Math.max(real.highestEver(), usage.throughput())),
        count,
        loads,
        List.of(),
        container.key().scheme(),
        container.key().levels(),
        List.of(),
        advice.data().productionBytes(),
        true,
        List.of());
  }

  private static KeyMix keysOf(
      Candidate.Partition partition, Candidate.Usage usage, KeyDefinition definition) {
    if (usage.busiestValue() == null) {
      return KeyMix.NONE;
    }
    PartitionKey key = PartitionKey.fromJson(usage.busiestValue());
    var bounds = new HashInterval(KeyHash.parse(partition.min()), KeyHash.parse(partition.max()));
    if (!bounds.overlaps(definition.intervalOf(key))) {
      return KeyMix.NONE;
    }
    double share =
        Math.min(1, usage.busiestShare() * usage.ruPerSecond() / Math.max(1, partition.ru()));
    return new KeyMix(
        IntStream.rangeClosed(1, key.size())
            .boxed()
            .collect(Collectors.toMap(key::prefix, length -> share)),
        0);
  }
}
