package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Capacity;
import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.forecast.Forecaster;
import io.orrery.advisor.forecast.Model;
import io.orrery.advisor.report.Advice;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Finding;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.partition.Price;
import io.orrery.partition.Throughput;
import io.orrery.workload.Action;
import io.orrery.workload.Operation;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Weighs a global secondary index against fan-out, when no one key serves every heavy operation.
 */
public record IndexAdvisor(Model model, Capacity capacity, Price price, Commands commands) {
  /** The share of requests, or of RU, from which fan-out is worth a second copy of the data. */
  private static final double HEAVY = 0.05;

  static final double DOLLARS_PER_GB_MONTH = 0.25;
  private static final int KEYS_TRIED = 4;

  /** Where the best key has a fault, one that leaves the reads to an index may have none. */
  public Optional<Advice.SecondaryIndex> consider(List<Verdict> ranking) {
    Verdict best = ranking.get(0);
    Stream<Verdict> byId =
        ranking.stream()
            .filter(
                verdict ->
                    !best.isSound()
                        && verdict.forecast().keying().equals(Keying.of(List.of(PropertyPath.ID))));
    return Stream.concat(Stream.of(best), byId)
        .distinct()
        .filter(Verdict::isUsable)
        .flatMap(source -> indexesFor(source.forecast(), ranking))
        .min(Comparator.comparingDouble(Advice.SecondaryIndex::monthlyCost));
  }

  private Stream<Advice.SecondaryIndex> indexesFor(Forecast source, List<Verdict> ranking) {
    return ranking.stream()
        .filter(verdict -> verdict.isUsable() && !verdict.forecast().keying().isSynthetic())
        .filter(
            verdict ->
                verdict.findings().stream()
                    .noneMatch(
                        finding ->
                            finding.kind() == Finding.Kind.STORAGE
                                && finding.severity() == Finding.Severity.FAULT))
        .map(Verdict::forecast)
        .filter(index -> isHeavy(source, served(source, index)))
        .sorted(Comparator.comparingDouble(index -> -perSecond(source, served(source, index))))
        .limit(KEYS_TRIED)
        .flatMap(index -> priced(source, index).stream());
  }

  /** The positions of the reads that fan out under one key and not under the other. */
  private List<Integer> served(Forecast source, Forecast index) {
    List<OperationTraffic> streams = model.traffic().streams();
    return IntStream.range(0, streams.size())
        .filter(
            at ->
                !streams.get(at).operation().action().writes()
                    && fansOut(source, at)
                    && !fansOut(index, at))
        .boxed()
        .toList();
  }

  private static boolean fansOut(Forecast forecast, int operation) {
    return forecast.usage().operations().get(operation).route() == Candidate.Route.FAN_OUT;
  }

  private static List<Candidate.OperationUsage> usages(
      Forecast forecast, List<Integer> operations) {
    return operations.stream().map(forecast.usage().operations()::get).toList();
  }

  private static double perSecond(Forecast forecast, List<Integer> operations) {
    return usages(forecast, operations).stream()
        .mapToDouble(Candidate.OperationUsage::perSecond)
        .sum();
  }

  private boolean isHeavy(Forecast source, List<Integer> served) {
    double rate = perSecond(source, served);
    double wasted = rate * (source.partitions().size() - 1) * TrafficFindings.VISIT_RU;
    return rate > 0
        && (rate >= HEAVY * model.traffic().workload().perSecond()
            || wasted >= HEAVY * source.usage().ruPerSecond());
  }

  private Optional<Advice.SecondaryIndex> priced(Forecast source, Forecast index) {
    List<Integer> served = served(source, index);
    List<OperationTraffic> onSource = new ArrayList<>();
    List<OperationTraffic> onIndex = new ArrayList<>();
    for (int at = 0; at < model.traffic().streams().size(); at++) {
      OperationTraffic stream = model.traffic().streams().get(at);
      (served.contains(at) ? onIndex : onSource).add(stream);
      if (stream.operation().action().writes()) {
        onIndex.add(stream);
        onSource.add(feedReadOf(stream, source.keying()));
      }
    }
    Optional<Integer> sourceRu =
        new Forecaster(model, source.keying()).leastThroughput(onSource, capacity, false);
    var autoscale = new Capacity(null, Throughput.Mode.AUTOSCALE, null, null);
    Optional<Integer> indexRu =
        new Forecaster(model, index.keying()).leastThroughput(onIndex, autoscale, true);
    return sourceRu.flatMap(ru -> indexRu.map(own -> suggestion(source, index, ru, own)));
  }

  /** The index reads each write from the source's change feed, at the price of a point read. */
  private static OperationTraffic feedReadOf(OperationTraffic write, Keying source) {
    Operation operation = write.operation();
    var read =
        new Action.Read(
            Stream.concat(Stream.of(PropertyPath.ID), source.needs().stream()).toList());
    double items = operation.perSecond() * Math.max(1, operation.action().itemsAdded());
    return new OperationTraffic(
        new Operation(operation.name(), items, read), write.demand(), Optional.empty());
  }

  private Advice.SecondaryIndex suggestion(
      Forecast source, Forecast index, int sourceRu, int indexRu) {
    List<Integer> served = served(source, index);
    double cost =
        price.monthly(capacity.mode(), sourceRu)
            + price.monthly(Throughput.Mode.AUTOSCALE, indexRu)
            + DOLLARS_PER_GB_MONTH * model.growth().bytes() / Limits.GIGABYTE;
    double perPartition =
        price.monthly(capacity.mode(), perSecond(source, served) * TrafficFindings.VISIT_RU);
    double fanOutNow =
        price.monthly(capacity.mode(), source.usage().ruPerSecond() * source.imbalance());
    int breakEven =
        (int)
            Math.max(
                2,
                Math.min(
                    1e6,
                    Math.ceil(source.partitions().size() + (cost - fanOutNow) / perPartition)));
    Double fanOut = source.usage().monthlyCost();
    String comparison =
        fanOut == null
            ? "no throughput serves the fan-out"
            : Words.format(
                "fan-out costs $%,.0f, %s",
                fanOut,
                cost <= fanOut
                    ? "so the index is cheaper"
                    : "and is cheaper below " + breakEven + " physical partitions");
    List<Candidate.OperationUsage> operations = usages(source, served);
    return new Advice.SecondaryIndex(
        index.keying().source().paths().stream().map(PropertyPath::toString).toList(),
        source.keying().toString(),
        operations.stream().map(Candidate.OperationUsage::name).toList(),
        indexRu,
        cost,
        fanOut,
        breakEven,
        Words.format(
            "No one key serves every heavy operation. Key the container on %s, and send %s to a secondary index on %s, which lags"
                + " its writes a little. The two cost $%,.0f a month; %s.",
            source.keying(), Notes.quoted(operations), index.keying(), cost, comparison),
        commands.index(index.keying(), indexRu));
  }
}
