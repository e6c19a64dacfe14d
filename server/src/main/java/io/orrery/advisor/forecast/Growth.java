package io.orrery.advisor.forecast;

import io.orrery.advisor.data.Census;
import io.orrery.advisor.data.KeyCount;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.PathSize;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.Column;
import io.orrery.workload.sample.Frequencies;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Traffic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How the items that were read stand to production.
 *
 * <p>Up to a factor of {@link #FAIR_FACTOR} they are taken for a random sample, so each value has
 * proportionally more items. Beyond it they are taken for a miniature: a path such as a customer
 * gets more values, each of today's size, while one such as a country keeps its values, which grow.
 * Values that stand far above the rest keep their share either way.
 */
public final class Growth {
  public static final int FAIR_FACTOR = 25;

  /** With more items than this to a value, the values are taken to be all that there are. */
  private static final int MAX_ITEMS_PER_MULTIPLYING_VALUE = 50;

  /** Leaves room for the error of a sketch. */
  public static final double ALL_DIFFERENT = 0.97;

  /** Where the number of values is stated, only those with this share of the sample keep theirs. */
  private static final double PROMINENT = 0.02;

  private static final Pattern GENERATED = Pattern.compile("[0-9@]");

  private final Traffic traffic;
  private final Census census;
  private final double factor;
  private final Map<PropertyPath, Outlook> outlooks = new HashMap<>();

  /**
   * A path in production.
   *
   * @param multiplies whether more data brings more values
   * @param spread how many of production's values each ordinary one in the sample stands for
   * @param outliers the values that stand only for themselves
   * @param hot the values that the workload sends a share of its own
   */
  public record Outlook(
      boolean multiplies,
      double distinct,
      double spread,
      Set<JsonValue> outliers,
      Set<JsonValue> hot) {
    /** Whether the writes that go to this value in the sample go to it alone in production. */
    boolean keepsItsWrites(JsonValue value) {
      return outliers.contains(value) || hot.contains(value);
    }

    /** How many of production's values this one stands for. */
    public double spreadOf(JsonValue value) {
      return outliers.contains(value) || !value.isPrimitive() ? 1 : spread;
    }
  }

  /** A container's storage scale counts unless the workload states a size. */
  public Growth(Traffic traffic, Census census, double storageScale) {
    this.traffic = traffic;
    this.census = census;
    Workload workload = traffic.workload();
    if (workload.items() != null) {
      factor = (double) workload.items() / census.items();
    } else {
      factor = workload.bytes() != null ? (double) workload.bytes() / census.bytes() : storageScale;
    }
  }

  public double factor() {
    return factor;
  }

  public double items() {
    return census.items() * factor;
  }

  public double bytes() {
    return census.bytes() * factor;
  }

  public Outlook of(PropertyPath path) {
    return outlooks.computeIfAbsent(path, this::outlook);
  }

  private Outlook outlook(PropertyPath path) {
    Column column = traffic.sample().column(path);
    double counted =
        census.paths().contains(path)
            ? (double) census.of(path).distinct()
            : column.frequencies().distinctAmong((double) census.items());
    counted = Math.max(1, counted);
    Optional<PathSize> stated = traffic.workload().sizeOf(path);
    Set<JsonValue> outliers = outliers(column);
    if (stated.map(PathSize::distinct).isPresent()) {
      outliers.removeIf(value -> column.count(value) < PROMINENT * column.values().size());
    }
    Set<JsonValue> hot = traffic.hotValues(path);
    stated
        .filter(size -> size.largest() != null)
        .ifPresent(size -> outliers.add(size.largestIn(traffic.sample())));
    boolean unique = counted > ALL_DIFFERENT * census.items();
    double ifFair = ifFair(counted, column.frequencies());
    Optional<Long> distinct = stated.map(PathSize::distinct);
    if (distinct.isPresent()) {
      return new Outlook(
          false, distinct.get(), Math.max(1, distinct.get() / ifFair), outliers, hot);
    }
    boolean multiplies = unique || multiplies(column, counted);
    return multiplies && factor > FAIR_FACTOR
        ? new Outlook(true, unique ? items() : counted * factor, factor, outliers, hot)
        : new Outlook(multiplies, ifFair, 1, outliers, hot);
  }

  private static Set<JsonValue> outliers(Column column) {
    double usual = (double) column.values().size() / Math.max(1, column.distinct().size());
    return column.distinct().stream()
        .filter(value -> column.count(value) >= Math.max(10, 4 * usual))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Either new values keep turning up, or there are many small groups under generated names. */
  private boolean multiplies(Column column, double counted) {
    if (column.timeline().filter(timeline -> timeline.step().toHours() > 0).isPresent()) {
      return false;
    }
    double inOutliers =
        outliers(column).stream().mapToInt(column::count).sum()
            / Math.max(1.0, column.values().size());
    if (census.items() * (1 - inOutliers) > MAX_ITEMS_PER_MULTIPLYING_VALUE * counted) {
      return false;
    }
    long generated =
        column.distinct().stream()
            .filter(
                value -> value instanceof JsonString text && GENERATED.matcher(text.value()).find())
            .count();
    boolean numbers = column.commonest() instanceof JsonNumber;
    int many = generated > 0.9 * column.distinct().size() ? 30 : numbers ? 100 : 300;
    return column.frequencies().once() > 0.1 * column.values().size() || counted >= many;
  }

  /** How many of production's keys an item's own stands for. */
  double spreadOf(List<PropertyPath> paths, JsonObject item) {
    return paths.stream()
        .mapToDouble(path -> of(path).spreadOf(path.valueIn(item)))
        .max()
        .orElse(1);
  }

  /** The distinct keys of a candidate in production. */
  double distinct(Keying keying) {
    List<Outlook> levels = keying.source().paths().stream().map(this::of).toList();
    double most =
        levels.stream()
            .mapToDouble(Outlook::distinct)
            .reduce(Math.max(1, keying.buckets()), (a, b) -> a * b);
    double least = levels.stream().mapToDouble(Outlook::distinct).max().orElseThrow();
    double spread = levels.stream().mapToDouble(Outlook::spread).max().orElseThrow();
    KeyCount count = census.of(keying);
    double estimate = ifFair((double) count.distinct(), count.inSample()) * spread;
    return Math.max(1, Math.min(items(), Math.min(most, Math.max(least, estimate))));
  }

  /** The values in production, were the items that gave this count a random sample of it. */
  private double ifFair(double counted, Frequencies inSample) {
    if (counted > ALL_DIFFERENT * census.items()) {
      return items();
    }
    return Math.min(
        counted * Math.max(1, factor), Math.max(counted, inSample.distinctAmong(items())));
  }
}
