package io.orrery.diagnose.findings;

import io.orrery.diagnose.findings.PartitionFigures.KeyFigures;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.model.JsonArray;
import io.orrery.model.Words;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.Finding;
import io.orrery.partition.report.Finding.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says what is wrong with a container, and whose doing it is. */
final class Findings {
  /** A key is the cause if it asks for this share of a hot partition's units. */
  private static final double DOMINANT = 0.5;

  /** So is one with this share, if the partition would have kept to its budget without it. */
  private static final double DECISIVE = 0.25;

  /** With this share of the partitions hot, the container is simply overloaded. */
  private static final double MOST = 0.75;

  private static final int MAX_EACH = 5;
  private static final int MAX_NEIGHBOURS = 3;

  private final ContainerLoad load;
  private final List<PartitionFigures> partitions;

  Findings(ContainerLoad load, List<PartitionFigures> partitions) {
    this.load = load;
    this.partitions = partitions;
  }

  /** The worst first. */
  List<Finding> find() {
    List<PartitionFigures> hot =
        load.hotPartitions().stream()
            .flatMap(partition -> partitions.stream().filter(each -> each.id() == partition.id()))
            .toList();
    boolean overloaded = hot.size() >= MOST * load.partitionCount();
    List<Finding> findings = new ArrayList<>();
    hot.stream()
        .map(this::heat)
        .filter(each -> !overloaded || each.key() != null)
        .limit(MAX_EACH)
        .forEach(findings::add);
    if (findings.isEmpty() && !hot.isEmpty()) {
      findings.add(overload(hot));
    }
    load.keysAtRisk().stream().limit(MAX_EACH).map(Findings::storage).forEach(findings::add);
    findings.sort(Comparator.comparing(Finding::kind));
    return findings;
  }

  private Finding heat(PartitionFigures partition) {
    String symptom =
        Words.format("Physical partition %d is hot: %s.", partition.id(), throttling(partition));
    Optional<KeyFigures> cause = cause(partition);
    if (cause.isEmpty()) {
      String spread =
          partition.unkeyedShare() > DOMINANT
              ? Words.format(
                  " Requests with no key, such as queries across partitions, spend %s of its units.",
                  Words.percent(partition.unkeyedShare()))
              : " No one key is the cause.";
      return new Finding(Kind.HOT_PARTITION, partition.id(), null, symptom + spread);
    }
    KeyFigures key = cause.get();
    String blame =
        Words.format(
            " The cause is the %s %s, which asks for %s of its units, about %s.",
            key.key().size() < load.levels() ? "prefix" : "key",
            key.key(),
            Words.percent(key.share()),
            Figures.rate(key.demandRu()));
    return new Finding(
        Kind.HOT_KEY, partition.id(), key.key(), symptom + blame + neighbours(partition, key));
  }

  private String throttling(PartitionFigures partition) {
    if (!load.throttlingCounted()) {
      return Words.format(
          "it used up its %s for %s",
          Figures.rate(partition.budget()), Words.count(partition.hotSeconds(), "second"));
    }
    return Words.format(
        "it throttled %s of its requests at %s",
        Words.percent(partition.throttledShare()), Figures.rate(partition.budget()));
  }

  /** The longest key or prefix that is to blame. */
  private static Optional<KeyFigures> cause(PartitionFigures partition) {
    return partition.keys().stream()
        .filter(key -> key.share() > DOMINANT)
        .max(Comparator.comparingInt(key -> key.key().size()))
        .or(() -> partition.keys().stream().findFirst().filter(key -> isDecisive(partition, key)));
  }

  private static boolean isDecisive(PartitionFigures partition, KeyFigures key) {
    boolean hasRival =
        partition.keys().stream()
            .skip(1)
            .anyMatch(other -> other.key().size() == 1 && 1.5 * other.share() > key.share());
    return !hasRival
        && key.share() >= DECISIVE
        && partition.demandRu() - key.demandRu() < partition.budget();
  }

  private static String neighbours(PartitionFigures partition, KeyFigures cause) {
    PartitionKey blamed = PartitionKey.fromJson(cause.key());
    List<String> names =
        partition.keys().stream()
            .map(each -> PartitionKey.fromJson(each.key()))
            .filter(
                key ->
                    !blamed.startsWith(key)
                        && blamed.startsWith(key.prefix(key.size() - 1))
                        && key.size() <= blamed.size())
            .limit(MAX_NEIGHBOURS)
            .map(PartitionKey::toString)
            .toList();
    if (names.isEmpty()) {
      return "";
    }
    return names.size() == 1
        ? Words.format(" Its neighbour %s is throttled with it.", names.get(0))
        : Words.format(
            " Its neighbours are throttled with it, above all %s.", String.join(", ", names));
  }

  private Finding overload(List<PartitionFigures> hot) {
    String message =
        Words.format(
            "The container is short of throughput: %d of %s ran out of RU/s, and no one key is the cause.",
            hot.size(), Words.count(load.partitionCount(), "physical partition"));
    return new Finding(Kind.OVERLOADED, null, null, message);
  }

  private static Finding storage(LargeKey large) {
    JsonArray key = large.key().toJson();
    if (large.isFull()) {
      return new Finding(
          Kind.KEY_FULL,
          null,
          key,
          Words.format(
              "The key %s has reached 20 GB, so writes that add to it are refused with 403.", key));
    }
    String day = KeySize.of(large).fullOn();
    String outlook =
        day != null
            ? "At its present growth it reaches that on " + day + "."
            : large.bytesPerDay() == null
                ? "Export a longer time to see how fast it grows."
                : "It is not growing.";
    return new Finding(
        Kind.KEY_NEARLY_FULL,
        null,
        key,
        Words.format(
            "The key %s holds %s of its 20 GB. %s", key, Words.bytes(large.bytes()), outlook));
  }
}
