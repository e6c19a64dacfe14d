package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Capacity;
import io.orrery.advisor.forecast.Forecast;
import io.orrery.advisor.forecast.Growth;
import io.orrery.advisor.forecast.Model;
import io.orrery.advisor.report.Advice;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.partition.HashScheme;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Price;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.workload.Action;
import io.orrery.workload.PathSize;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.Column;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.sample.ScalarPaths;
import io.orrery.workload.sample.Timeline;
import io.orrery.workload.traffic.QueryTemplate;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the advice takes for granted, and why the sample may mislead it. */
public record Caveats(Model model, Forecast best, Capacity capacity, Price price) {

  private static final Duration NARROW_SPAN = Duration.ofDays(7);

  /** Fewer values than this may lie close together by chance. */
  private static final int VALUES_TO_TELL = 20;

  /**
   * Why the sample may mislead.
   *
   * @param exported whether the items come from files, whose {@code _ts} is production's own
   */
  public List<String> warnings(@Nullable KeyDefinition presentKey, boolean exported) {
    List<String> warnings = new ArrayList<>(model.traffic().unknownPaths());
    if (model.census().items() < Advice.Data.ENOUGH_TO_SHOW_SKEW) {
      warnings.add(
          Words.format(
              "There are only %s, too few to show skew. Give a few thousand.",
              Words.count(model.census().items(), "item")));
    }
    ambiguousDates().forEach(warnings::add);
    narrowTime(exported).ifPresent(warnings::add);
    narrowHashes(presentKey).ifPresent(warnings::add);
    if (model.growth().factor() < 1) {
      warnings.add("The workload states less data than was read, so the sizes are scaled down.");
    }
    if (best.partitions().size() == RangeMap.MAX_RANGES) {
      warnings.add(
          "The layout stops at 1,000 physical partitions, so fan-out may cost more than is shown.");
    }
    return warnings;
  }

  private List<Column> columns() {
    Sample sample = model.traffic().sample();
    return ScalarPaths.of(sample).stream()
        .map(sample::column)
        .filter(column -> column.values().size() > sample.size() / 2)
        .toList();
  }

  private Stream<String> ambiguousDates() {
    return columns().stream()
        .flatMap(
            column ->
                column.timeline().filter(Timeline::ambiguous).stream()
                    .map(
                        timeline ->
                            Words.format(
                                "In %s, the day or the month could come first. The dates were taken to run from %s to %s."
                                    + " Write the year first to be sure.",
                                column.path(), timeline.first(), timeline.last())));
  }

  private Optional<String> narrowTime(boolean exported) {
    Stream<Column> written =
        exported
            ? Stream.of(model.traffic().sample().column(PropertyPath.of("_ts")))
            : Stream.empty();
    return Stream.concat(columns().stream(), written)
        .filter(column -> column.timeline().isPresent())
        .max(Comparator.comparing(column -> column.timeline().orElseThrow().span()))
        .flatMap(
            column ->
                column
                    .timeline()
                    .filter(timeline -> timeline.span().compareTo(NARROW_SPAN) < 0)
                    .map(
                        timeline ->
                            Words.format(
                                "The items are a narrow slice of time: %s runs only from %s to %s. Whoever was busy then looks"
                                    + " large. Sample from the whole history.",
                                column.path(), timeline.first(), timeline.last())));
  }

  /** An export that was cut short holds the first physical partitions of its container. */
  private Optional<String> narrowHashes(@Nullable KeyDefinition presentKey) {
    for (Column column : columns()) {
      List<HashScheme> schemes =
          presentKey != null && presentKey.paths().get(0).equals(column.path())
              ? List.of(presentKey.scheme())
              : List.of(HashScheme.V2, HashScheme.V1);
      for (HashScheme scheme : schemes) {
        DoubleSummaryStatistics places =
            column.distinct().stream()
                .limit(500)
                .mapToDouble(value -> scheme.fraction(scheme.hash(PartitionKey.of(value))))
                .summaryStatistics();
        double width = places.getMax() - places.getMin();
        boolean chance = places.getCount() * Math.pow(width, places.getCount() - 1.0) > 1e-4;
        if (places.getCount() >= VALUES_TO_TELL && !chance) {
          return Optional.of(
              Words.format(
                  "The items are a narrow slice of hashes: the values of %s cover %s of the hash space, as in an export that was cut"
                      + " short. Sample from every physical partition.",
                  column.path(), Words.percent(width)));
        }
      }
    }
    return Optional.empty();
  }

  public List<String> assumptions(Advice.Basis basis, boolean allIdsCompared) {
    List<String> all = new ArrayList<>();
    Workload workload = model.traffic().workload();
    if (basis == Advice.Basis.NONE) {
      all.add(
          "There is no workload, so only storage and the spread of writes are judged. Describe one with --workload.");
    } else {
      if (basis == Advice.Basis.RECORDED) {
        all.add(
            Words.format(
                "The recording gives the mix of operations, here at %,.0f a second in all (--rate). Traffic follows the data.",
                workload.perSecond()));
      }
      all.add(layout());
      all.add(
          Words.format(
              "Traffic is steady, queries are read to the end in pages of %d, and 100 RU/s cost $%s an hour (--price), in one region."
                  + " Storage, at $%.2f a GB a month, is counted only for a secondary index.",
              QueryTemplate.PAGE_ROWS,
              BigDecimal.valueOf(price.dollarsPerHundredRuHour())
                  .stripTrailingZeros()
                  .toPlainString(),
              IndexAdvisor.DOLLARS_PER_GB_MONTH));
    }
    all.add(size());
    all.addAll(growthOfPaths());
    if (workload.operations().stream()
        .noneMatch(operation -> operation.perSecond() * operation.action().itemsAdded() > 0)) {
      all.add("No operation creates items, so the data does not grow.");
    }
    if (workload.operations().stream()
        .anyMatch(
            operation ->
                operation.action() instanceof Action.Query query
                    && query.query().text().contains("udf."))) {
      all.add("User-defined functions are not run; each is taken to return true.");
    }
    if (!allIdsCompared) {
      all.add("Only a share of the ids was checked for collisions.");
    }
    return all;
  }

  private String layout() {
    boolean raised = capacity.ru() == null && best.usage().loadFirst();
    String rule =
        raised
            ? "it is loaded on one and then raised"
            : capacity.partitions() != null
                ? "it starts with " + capacity.partitions()
                : Words.format(
                    "Azure starts it with one for each %s RU/s",
                    capacity.mode() == Throughput.Mode.MANUAL ? "6,000" : "10,000");
    return Words.format(
        "Under %s the container has %,d RU/s (%s, %s) and %s: %s, and splits any that passes 50 GB.",
        best.keying(),
        best.usage().throughput(),
        capacity.mode().name().toLowerCase(Locale.ROOT),
        capacity.ru() == null ? "as it needs, since none was stated" : "as stated",
        Words.count(best.partitions().size(), "physical partition"),
        rule);
  }

  private String size() {
    Growth growth = model.growth();
    if (growth.factor() == 1) {
      return "The items that were read are all that there are. If they are a sample, state items or storage in the workload.";
    }
    return Words.format(
        "Production has %s (%s), of which these are %s.",
        Words.count(Math.round(growth.items()), "item"),
        Words.bytes((long) growth.bytes()),
        growth.factor() > Growth.FAIR_FACTOR ? "a miniature" : "a random sample");
  }

  private List<String> growthOfPaths() {
    List<String> multiply = new ArrayList<>();
    List<String> stay = new ArrayList<>();
    List<String> current = new ArrayList<>();
    for (PropertyPath path : model.census().paths()) {
      if (model.traffic().present().paths().contains(path)) {
        current.add(path.toString());
      } else if (!path.equals(PropertyPath.ID)
          && model.traffic().workload().sizeOf(path).map(PathSize::distinct).isEmpty()) {
        (model.growth().of(path).multiplies() ? multiply : stay).add(path.toString());
      }
    }
    List<String> sentences = new ArrayList<>();
    if (!multiply.isEmpty()) {
      sentences.add(
          "More data brings more values of "
              + String.join(", ", multiply)
              + ". If their number is fixed, state it under sizes.");
    }
    if (!stay.isEmpty()) {
      sentences.add(
          "More data enlarges the present values of "
              + String.join(", ", stay)
              + ". If there are more, state how many under sizes.");
    }
    if (!current.isEmpty()) {
      sentences.add(
          "New items all take the latest value of "
              + String.join(", ", current)
              + ". If not, state current: false under sizes.");
    }
    return sentences;
  }
}
