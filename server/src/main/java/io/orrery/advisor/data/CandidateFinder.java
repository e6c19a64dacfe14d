package io.orrery.advisor.data;

import io.orrery.advisor.report.Advice;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.workload.Action;
import io.orrery.workload.sample.Column;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.sample.SampleItem;
import io.orrery.workload.sample.ScalarPaths;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import io.orrery.workload.traffic.Traffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Proposes keys, from what the sample holds and the workload asks by. Names play no part. */
public final class CandidateFinder {
  private static final int MAX_CANDIDATES = 50;
  private static final int MAX_SINGLES = 20;
  private static final int MAX_HEADS = 5;
  private static final int BUCKETS = 16;
  private static final int MAX_RULED_OUT = 30;

  private final Traffic traffic;
  private final Sample sample;
  private final Map<PropertyPath, Double> interest = new HashMap<>();
  private final List<PropertyPath> usable = new ArrayList<>();
  private final List<Advice.RuledOut> ruledOut = new ArrayList<>();

  public CandidateFinder(Traffic traffic) {
    this.traffic = traffic;
    this.sample = traffic.sample();
    Set<PropertyPath> paths = new LinkedHashSet<>(List.of(PropertyPath.ID));
    traffic.streams().forEach(stream -> noteInterest(stream, paths));
    paths.addAll(ScalarPaths.of(sample));
    SystemProperties.strip(sample.items().get(0).json())
        .members()
        .keySet()
        .forEach(name -> paths.add(PropertyPath.of(name)));
    paths.stream()
        .filter(path -> !SystemProperties.NAMES.contains(path.names().get(0)))
        .forEach(this::examine);
    usable.sort(
        Comparator.comparingDouble((PropertyPath path) -> -interest.getOrDefault(path, 0.0))
            .thenComparingInt(path -> -sample.column(path).distinct().size()));
  }

  private void noteInterest(OperationTraffic stream, Set<PropertyPath> paths) {
    List<PropertyPath> named = new ArrayList<>();
    stream.query().ifPresent(query -> named.addAll(query.fixedPaths(sample.items().get(0).json())));
    stream.operation().hot().forEach(hot -> named.add(hot.path()));
    if (stream.operation().action() instanceof Action.Batch batch) {
      named.addAll(batch.shared());
    }
    named.stream()
        .distinct()
        .forEach(
            path ->
                interest.merge(
                    path, stream.operation().perSecond() + Double.MIN_NORMAL, Double::sum));
    paths.addAll(named);
  }

  private void examine(PropertyPath path) {
    var count = new PathCount(path);
    sample.items().forEach(item -> count.add(path.valueIn(item.json())));
    Optional<String> objection = count.objection(traffic.workload());
    if (objection.isEmpty() || path.equals(PropertyPath.ID)) {
      usable.add(path);
    } else if (ruledOut.size() < MAX_RULED_OUT
        && (interest.containsKey(path) || !count.isStray())) {
      ruledOut.add(new Advice.RuledOut(path.toString(), objection.get()));
    }
  }

  /** The paths that the sample alone shows to be of no use. */
  public List<Advice.RuledOut> ruledOut() {
    return ruledOut;
  }

  /** The likeliest first, up to a limit. */
  public List<Keying> candidates() {
    Set<Keying> found = new LinkedHashSet<>();
    found.add(Keying.of(List.of(PropertyPath.ID)));
    usable.stream().limit(MAX_SINGLES).forEach(path -> found.add(Keying.of(List.of(path))));
    List<PropertyPath> heads = usable.stream().filter(this::groupsItems).limit(MAX_HEADS).toList();
    heads.forEach(head -> found.add(Keying.of(List.of(head, PropertyPath.ID))));
    heads.stream().limit(3).forEach(head -> found.add(Keying.bucketing(head, BUCKETS)));
    List<PropertyPath> seconds =
        usable.stream().filter(this::dividesItems).limit(MAX_HEADS).toList();
    for (PropertyPath head : heads) {
      for (PropertyPath second : seconds) {
        found.addAll(pairings(head, second));
      }
    }
    return found.stream().limit(MAX_CANDIDATES).toList();
  }

  private List<Keying> pairings(PropertyPath head, PropertyPath second) {
    List<Keying> found = new ArrayList<>();
    if (!head.equals(second) && !determines(head, second)) {
      found.add(Keying.of(List.of(head, second)));
      if (groupsItems(second)) {
        found.add(Keying.of(List.of(head, second, PropertyPath.ID)));
      }
      if (interest.containsKey(head)
          && interest.containsKey(second)
          && usable.indexOf(head) < usable.indexOf(second)) {
        found.add(Keying.joining(List.of(head, second)));
      }
    }
    return found;
  }

  /** Whether a level under the first would divide nothing, as a customer's country does not. */
  private boolean determines(PropertyPath first, PropertyPath second) {
    Map<JsonValue, JsonValue> seen = new HashMap<>();
    return sample.items().stream()
        .map(SampleItem::json)
        .allMatch(
            item ->
                seen.computeIfAbsent(first.valueIn(item), unused -> second.valueIn(item))
                    .equals(second.valueIn(item)));
  }

  private boolean dividesItems(PropertyPath path) {
    return !path.equals(PropertyPath.ID) && sample.column(path).distinct().size() > 1;
  }

  /**
   * Whether items share its values. A sample of one tenant still counts if the workload asks by it.
   */
  private boolean groupsItems(PropertyPath path) {
    Column column = sample.column(path);
    boolean repeats = column.distinct().size() < 0.9 * column.values().size();
    return !path.equals(PropertyPath.ID)
        && repeats
        && (dividesItems(path) || interest.containsKey(path));
  }
}
