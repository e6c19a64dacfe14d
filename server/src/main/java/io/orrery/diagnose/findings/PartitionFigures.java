package io.orrery.diagnose.findings;

import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Phases;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.model.JsonArray;
import io.orrery.partition.PartitionKey;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One physical partition's traffic.
 *
 * @param meanRu what it admitted in a second, over the whole log
 * @param demandRu what was asked of it in a hot second, an estimate if it throttled
 * @param spells its longest stretches of hot seconds, in order of time
 * @param keys who spent its units while it was hot
 * @param unkeyedShare the share spent then by requests that name no key
 */
public record PartitionFigures(
    int id,
    boolean hot,
    double budget,
    double meanRu,
    double peakRu,
    double demandRu,
    double throttledShare,
    long hotSeconds,
    List<Spell> spells,
    List<KeyFigures> keys,
    double unkeyedShare) {

  private static final int MAX_SPELLS = 5;
  private static final int MAX_GAP_SECONDS = 60;
  private static final int KEYS_PER_LEVEL = 6;

  /** From one hot second to another, in UTC. */
  public record Spell(String from, String to) {}

  /** A key or prefix, and the RU/s that it asked for while its partition was hot. */
  public record KeyFigures(JsonArray key, double share, double demandRu) {}

  private record Stretch(long from, long to) {}

  static PartitionFigures of(PartitionLoad partition, boolean hot, long logSeconds) {
    Timeline timeline = partition.timeline();
    Phases phases = partition.phases();
    double demand =
        timeline
            .indexes()
            .filter(index -> phases.isHot(index) || !phases.anyHot())
            .mapToDouble(partition::demand)
            .average()
            .orElse(0);
    KeyMix mix = partition.mixWhenHot();
    Map<Integer, List<PartitionKey>> levels =
        mix.ranked().stream()
            .collect(Collectors.groupingBy(PartitionKey::size, TreeMap::new, Collectors.toList()));
    List<KeyFigures> keys =
        levels.values().stream()
            .flatMap(level -> level.stream().limit(KEYS_PER_LEVEL))
            .map(
                key ->
                    new KeyFigures(
                        key.toJson(),
                        Figures.rounded(mix.shareOf(key), 3),
                        Math.rint(mix.shareOf(key) * demand)))
            .toList();
    return new PartitionFigures(
        partition.id(),
        hot,
        Math.rint(partition.budget()),
        Math.rint(timeline.totalRu() / logSeconds),
        Math.rint(timeline.peakRu()),
        Math.rint(demand),
        Figures.rounded(partition.throttledShare(), 4),
        timeline.indexes().filter(phases::isHot).count(),
        spells(partition),
        keys,
        Figures.rounded(mix.unkeyed(), 3));
  }

  private static List<Spell> spells(PartitionLoad partition) {
    Timeline timeline = partition.timeline();
    Deque<Stretch> stretches = new ArrayDeque<>();
    timeline
        .indexes()
        .filter(partition.phases()::isHot)
        .mapToLong(timeline::second)
        .forEach(
            second -> {
              boolean goesOn =
                  !stretches.isEmpty() && second - stretches.getLast().to() <= MAX_GAP_SECONDS;
              stretches.add(new Stretch(goesOn ? stretches.removeLast().from() : second, second));
            });
    return stretches.stream()
        .sorted(Comparator.comparingLong(stretch -> stretch.from() - stretch.to()))
        .limit(MAX_SPELLS)
        .sorted(Comparator.comparingLong(Stretch::from))
        .map(stretch -> new Spell(Figures.time(stretch.from()), Figures.time(stretch.to())))
        .toList();
  }
}
