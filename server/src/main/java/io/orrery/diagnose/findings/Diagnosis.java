package io.orrery.diagnose.findings;

import io.orrery.diagnose.remedy.Remedies;
import io.orrery.diagnose.remedy.Remedy;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.model.Words;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one container, and what to do. Times are in UTC.
 *
 * @param verdict the worst finding, or that there is none
 * @param throughput RU/s; for autoscale, the maximum
 * @param throttledShare the share of requests that got 429
 * @param throttlingCounted false if that share is an estimate
 * @param monthlyCost dollars for the present throughput
 * @param partitions those that had traffic, in hash order
 * @param remedies best first
 * @param notes what was inferred, assumed or estimated
 */
public record Diagnosis(
    String container,
    String region,
    @Nullable String from,
    @Nullable String to,
    String verdict,
    int throughput,
    Throughput.Mode mode,
    int physicalPartitions,
    double throttledShare,
    boolean throttlingCounted,
    long monthlyCost,
    List<Finding> findings,
    List<PartitionFigures> partitions,
    List<KeySize> largestKeys,
    List<Remedy> remedies,
    List<String> notes) {

  private static final int LARGEST_SHOWN = 5;
  private static final int AT_RISK_SHOWN = 50;

  public static Diagnosis of(ContainerLoad load, Price price) {
    Set<Integer> hot =
        load.hotPartitions().stream().map(PartitionLoad::id).collect(Collectors.toSet());
    long seconds = load.last() - load.first() + 1;
    List<PartitionFigures> partitions =
        load.partitions().stream()
            .map(each -> PartitionFigures.of(each, hot.contains(each.id()), seconds))
            .toList();
    List<Finding> findings = new Findings(load, partitions).find();
    var remedies = new Remedies(load, price);
    boolean traffic = !partitions.isEmpty();
    return new Diagnosis(
        load.place().name(),
        load.place().region(),
        traffic ? Figures.time(load.first()) : null,
        traffic ? Figures.time(load.last()) : null,
        findings.isEmpty() ? allWell(load) : findings.get(0).message(),
        load.throughput().ru(),
        load.throughput().mode(),
        load.partitionCount(),
        Figures.rounded(load.throttledShare(), 4),
        load.throttlingCounted(),
        remedies.presentCost(),
        findings,
        partitions,
        Stream.concat(
                load.largeKeys().stream().limit(LARGEST_SHOWN),
                load.keysAtRisk().stream().limit(AT_RISK_SHOWN))
            .distinct()
            .map(KeySize::of)
            .toList(),
        remedies.ranked(),
        notes(load, price));
  }

  private static String allWell(ContainerLoad load) {
    if (load.partitions().isEmpty()) {
      return "No key is near 20 GB.";
    }
    return load.largeKeys().isEmpty()
        ? "No physical partition is hot."
        : "No physical partition is hot, and no key is near 20 GB.";
  }

  private static List<String> notes(ContainerLoad load, Price price) {
    List<String> notes = new ArrayList<>(load.notes());
    if (load.throttlingCounted() && load.throttledShare() > 0) {
      notes.add(
          "Demand is an estimate. The logs show only what was admitted, so each 429 is taken to cost"
              + " what the other requests of its second did. Retries count again, which overstates it.");
    }
    if (!load.retired().isEmpty()) {
      notes.add(
          "Partitions split or merged during the log, so remedies replay only the time from "
              + Figures.time(load.layoutSince())
              + ".");
    }
    if (load.partitions().isEmpty()) {
      notes.add(
          "There is no log of request units, so only sizes are judged, and costs leave traffic out.");
    }
    if (load.largeKeys().isEmpty()) {
      notes.add(
          "There are no key statistics, so sizes are not judged. Keys under 1 GB may be left out of that log.");
    }
    notes.add(
        Words.format(
            "Costs are for throughput alone, at $%s an hour for 100 RU/s. Change that with --price.",
            price.dollarsPerHundredRuHour()));
    return notes;
  }
}
