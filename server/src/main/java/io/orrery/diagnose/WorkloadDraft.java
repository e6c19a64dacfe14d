package io.orrery.diagnose;

import io.orrery.diagnose.survey.OperationMix;
import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.partition.KeyDefinition;
import io.orrery.sql.SqlQuery;
import io.orrery.workload.Action;
import io.orrery.workload.Hot;
import io.orrery.workload.Operation;
import io.orrery.workload.PathSize;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadWriter;
import io.orrery.workload.traffic.QueryTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the rates, skew and sizes of a log into a workload file for the advisor. */
public final class WorkloadDraft {
  private static final double HOT_SHARE = 0.02;
  private static final int MAX_HOT = 10;

  private final ContainerLoad load;
  private final OperationMix mix;
  private final List<PropertyPath> paths;
  private final Set<String> comments = new LinkedHashSet<>();

  /**
   * Starts a draft.
   *
   * @param key the container's present key, whose paths the logs do not name
   */
  public WorkloadDraft(ContainerLoad load, OperationMix mix, KeyDefinition key) {
    this.load = load;
    this.mix = mix;
    this.paths = key.paths();
  }

  public String toYaml() {
    comments.add(
        Words.format(
            "The rates of the busiest minutes in the logs, %s to %s UTC, with 429s counted in.",
            Figures.time(mix.from()), Figures.time(mix.to())));
    comments.add("The advisor takes rates to last, so a peak of creates overstates the growth.");
    List<Operation> operations = new ArrayList<>();
    for (OperationMix.Rate rate : mix.rates()) {
      String name =
          (rate.operation().isEmpty() ? "Request" : rate.operation())
              + (rate.keyed() ? "" : " without a key");
      operations.add(
          new Operation(
              name,
              Math.max(0.001, Figures.rounded(rate.perSecond(), 3)),
              action(rate),
              hot(rate.keys())));
    }
    long bytes = load.bytesAtLeast();
    if (load.storedBytes() == null) {
      comments.add("The logs do not give the container's size. State it here, or with --storage.");
    }
    Workload workload =
        Workload.of(operations)
            .withThroughput(load.throughput().ru(), load.throughput().mode(), load.partitionCount())
            .withSize(null, bytes > 0 ? bytes : null, sizes(bytes));
    return WorkloadWriter.toYaml(workload, List.copyOf(comments));
  }

  private Action action(OperationMix.Rate rate) {
    List<PropertyPath> known =
        Stream.concat(Stream.of(PropertyPath.ID), paths.stream()).distinct().toList();
    return switch (rate.operation().toLowerCase(Locale.ROOT)) {
      case "read", "head" -> new Action.Read(known);
      case "create" -> new Action.Create();
      case "delete" -> new Action.Delete(known);
      case "query", "sqlquery", "readfeed" -> query(rate.keyed());
      case "replace", "patch" ->
          update("The logs do not say what an update changes. List those paths under update.");
      default ->
          update(
              "Upserts, batches, procedures and unnamed requests are written as updates. Make those that add items creates.");
    };
  }

  private Action update(String comment) {
    comments.add(comment);
    return new Action.Update(List.of());
  }

  private Action query(boolean keyed) {
    comments.add(
        "The logs do not hold the text of queries. Put the application's own in place of these.");
    String property = QueryTemplate.reference("c", paths.get(0));
    return new Action.Query(
        SqlQuery.of("SELECT TOP 10 * FROM c" + (keyed ? " WHERE " + property + " = @key" : "")));
  }

  private List<Hot> hot(KeyMix keys) {
    return keys.ranked().stream()
        .filter(
            key ->
                key.size() == 1
                    && keys.shareOf(key) >= HOT_SHARE
                    && key.levels().get(0).isDefined())
        .limit(MAX_HOT)
        .map(
            key ->
                new Hot(
                    paths.get(0), key.levels().get(0), Math.floor(keys.shareOf(key) * 1000) / 1000))
        .toList();
  }

  private List<PathSize> sizes(long totalBytes) {
    Map<JsonValue, Long> bytesByValue = new LinkedHashMap<>();
    load.largeKeys()
        .forEach(
            large -> bytesByValue.merge(large.key().levels().get(0), large.bytes(), Long::sum));
    long distinct = Math.max(1, Math.max(mix.distinctFirstLevels(), bytesByValue.size()));
    comments.add("'distinct' counts only the values that the logs mention.");
    if (bytesByValue.isEmpty() || totalBytes == 0) {
      return List.of(new PathSize(paths.get(0), distinct, null));
    }
    var largest = Collections.max(bytesByValue.entrySet(), Map.Entry.comparingByValue());
    double share = Math.max(0.0001, Figures.rounded((double) largest.getValue() / totalBytes, 4));
    return List.of(new PathSize(paths.get(0), distinct, share, largest.getKey(), null));
  }
}
