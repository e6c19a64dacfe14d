package io.orrery.diagnose.survey;

import static java.util.Objects.requireNonNull;

import io.orrery.diagnose.logs.LogRow;
import io.orrery.diagnose.logs.LogTable;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.LargeKey;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Place;
import io.orrery.model.Words;
import io.orrery.partition.PartitionKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the logs show of one container. */
public final class ContainerSurvey {
  private final String database;
  private final String container;
  private final Map<String, RegionSurvey> regions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> accounts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final KeyGrowth sizes = new KeyGrowth();
  private final List<String> notes = new ArrayList<>();
  private String resourceId = "";
  private String lastAccount = "";
  private String lastRegionName = "";
  private @Nullable RegionSurvey lastRegion;
  private @Nullable Chosen chosen;

  private record Chosen(
      String name,
      RegionSurvey region,
      RegionSurvey.Layout layout,
      OperationMix operations,
      Facts facts) {}

  ContainerSurvey(String database, String container) {
    this.database = database;
    this.container = container;
  }

  boolean isOf(LogRow row) {
    return row.container().equals(container) && row.database().equals(database);
  }

  String name() {
    return new Place("", "", database, container, "", 1).name();
  }

  void add(LogTable table, LogRow row) {
    if (!row.account().equals(lastAccount) && !row.account().isEmpty()) {
      lastAccount = row.account();
      accounts.add(lastAccount);
    }
    resourceId = resourceId.isEmpty() ? row.resourceId() : resourceId;
    switch (table) {
      case CONSUMPTION -> regionOf(row).addConsumption(row);
      case REQUESTS -> regionOf(row).refusals().add(row);
      case KEY_SIZES -> {
        if (!row.key().isEmpty()) {
          sizes.add(row.key(), row.roughSecond(), row.sizeBytes());
        }
      }
    }
  }

  private RegionSurvey regionOf(LogRow row) {
    if (lastRegion == null || !row.region().equals(lastRegionName)) {
      lastRegionName = row.region();
      lastRegion = regions.computeIfAbsent(plain(lastRegionName), unused -> new RegionSurvey());
    }
    return lastRegion;
  }

  /** Tables differ between "West Europe" and "westeurope". */
  private static String plain(String region) {
    return region.replace(" ", "").toLowerCase(Locale.ROOT);
  }

  double ru() {
    return regions.values().stream().mapToDouble(RegionSurvey::ru).sum();
  }

  /** Whether there is anything to diagnose: the log of requests alone names no keys. */
  boolean hasKeys() {
    return !activeRegions().isEmpty() || !sizes.largest().isEmpty();
  }

  private List<String> activeRegions() {
    return regions.entrySet().stream()
        .filter(entry -> !entry.getValue().ranges().isEmpty())
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue().ru()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Ends the first reading. */
  void settle(Facts facts) throws IOException {
    if (accounts.size() > 1) {
      throw new IOException(
          Words.format(
              "%s is in several accounts: %s. Choose one with --account.",
              name(), String.join(", ", accounts)));
    }
    List<String> active = activeRegions();
    String name =
        facts.region() != null ? plain(facts.region()) : active.stream().findFirst().orElse("");
    if (facts.region() != null && !active.contains(name)) {
      throw new IOException(
          Words.format(
              "%s has no traffic in %s, only in: %s.",
              name(), facts.region(), String.join(", ", active)));
    }
    if (active.size() > 1) {
      notes.add(
          Words.format(
              "Each region has its own budgets, and this is %s. Choose another of %s with --region."
                  + " Costs count them all.",
              name, String.join(", ", active)));
    }
    RegionSurvey region = regions.getOrDefault(name, new RegionSurvey());
    regions.forEach(
        (otherName, other) -> {
          if (!otherName.equals(name) && (name.isEmpty() || otherName.isEmpty())) {
            region.refusals().addAll(other.refusals());
          }
        });
    RegionSurvey.Layout layout = region.settle(facts, notes);
    var operations = new OperationMix(region.ranges().stream().map(RangeSurvey::timeline).toList());
    chosen = new Chosen(name, region, layout, operations, facts);
  }

  /** Takes a row of request units in the second reading. */
  @SuppressWarnings("ReferenceEquality")
  void weigh(LogRow row) {
    RangeSurvey range =
        chosen != null && regionOf(row) == chosen.region()
            ? chosen.region().range(row.range())
            : null;
    if (chosen != null && range != null) {
      long second = row.second();
      String key = row.key();
      double askedPerAdmitted = range.weigh(second, key, row.charge());
      chosen.operations().add(second, row.operation(), key, row.requests() * askedPerAdmitted);
    }
  }

  public OperationMix operations() {
    return requireNonNull(chosen).operations();
  }

  public ContainerLoad load() {
    Chosen settled = requireNonNull(chosen);
    RegionSurvey.Layout layout = settled.layout();
    List<PartitionLoad> all =
        settled.region().ranges().stream().map(range -> range.load(layout.price())).toList();
    List<LargeKey> large = sizes.largest();
    int levels =
        Stream.concat(
                all.stream().flatMap(PartitionLoad::knownKeys), large.stream().map(LargeKey::key))
            .mapToInt(PartitionKey::size)
            .max()
            .orElse(1);
    HashOrder order =
        HashOrder.of(
            all.stream().filter(each -> !layout.retired().contains(each.id())).toList(), levels);
    String account = accounts.stream().findFirst().orElse("");
    return new ContainerLoad(
        new Place(
            resourceId,
            account,
            database,
            container,
            settled.name(),
            Math.max(1, activeRegions().size())),
        layout.budgets().throughput(),
        layout.budgets().partitions(),
        order.partitions(),
        all.stream().filter(each -> layout.retired().contains(each.id())).toList(),
        order.scheme(),
        levels,
        large,
        settled.facts().storedBytes(),
        layout.throttlingCounted(),
        List.copyOf(notes));
  }
}
