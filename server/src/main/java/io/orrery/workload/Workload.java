package io.orrery.workload;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.UniqueKeyPolicy;
import io.orrery.model.UniquePaths;
import io.orrery.partition.Throughput;
import io.orrery.workload.sample.Sample;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an application asks of a container, and how large that container is in production. A null
 * component was not stated.
 *
 * @param throughput RU/s; for autoscale, the maximum
 * @param partitions the physical partitions that the container starts with
 * @param bytes the size in production, for when the number of items is not known
 * @param months how far to look ahead
 * @param ttl the seconds after which items expire
 */
public record Workload(
    @Nullable Integer throughput,
    Throughput.@Nullable Mode mode,
    @Nullable Integer partitions,
    @Nullable Long items,
    @Nullable Long bytes,
    List<PathSize> sizes,
    @Nullable Integer months,
    @Nullable Long ttl,
    List<List<PropertyPath>> uniqueKeys,
    List<Operation> operations) {
  static final double MAX_RATE = 10_000_000;

  /** Each may need items made up for it, which are held in memory. */
  static final int MAX_HOT_VALUES = 1000;

  public static final Workload NONE = of(List.of());

  public Workload {
    sizes = List.copyOf(sizes);
    uniqueKeys = List.copyOf(uniqueKeys);
    operations = List.copyOf(operations);
  }

  public static Workload of(List<Operation> operations) {
    return new Workload(null, null, null, null, null, List.of(), null, null, List.of(), operations);
  }

  public Workload withThroughput(
      @Nullable Integer ru, Throughput.@Nullable Mode newMode, @Nullable Integer newPartitions) {
    return new Workload(
        ru, newMode, newPartitions, items, bytes, sizes, months, ttl, uniqueKeys, operations);
  }

  public Workload withSize(
      @Nullable Long newItems, @Nullable Long newBytes, List<PathSize> newSizes) {
    return new Workload(
        throughput,
        mode,
        partitions,
        newItems,
        newBytes,
        newSizes,
        months,
        ttl,
        uniqueKeys,
        operations);
  }

  public Workload withOperations(List<Operation> others) {
    return new Workload(
        throughput, mode, partitions, items, bytes, sizes, months, ttl, uniqueKeys, others);
  }

  /** The same traffic on the items as they are. A stated largest value stays as busy as it was. */
  public Workload withoutGrowth(Sample sample) {
    List<Hot> skew =
        sizes.stream()
            .flatMap(
                size ->
                    Stream.ofNullable(size.largest())
                        .map(share -> new Hot(size.path(), size.largestIn(sample), share)))
            .limit(1)
            .toList();
    List<Operation> skewed =
        operations.stream()
            .map(
                each ->
                    each.hot().isEmpty()
                        ? new Operation(each.name(), each.perSecond(), each.action(), skew)
                        : each)
            .toList();
    List<PathSize> times =
        sizes.stream()
            .map(size -> new PathSize(size.path(), null, null, UNDEFINED, size.current()))
            .toList();
    return withSize(null, null, times).withOperations(skewed);
  }

  /** With the expiry and unique keys of a container's definition, unless it states its own. */
  public Workload under(JsonObject container) {
    Long expiry =
        ttl != null
            ? ttl
            : container.integer("defaultTtl").filter(seconds -> seconds > 0).orElse(null);
    List<List<PropertyPath>> unique =
        uniqueKeys.isEmpty()
            ? UniqueKeyPolicy.of(container).keys().stream().map(UniquePaths::properties).toList()
            : uniqueKeys;
    return new Workload(
        throughput, mode, partitions, items, bytes, sizes, months, expiry, unique, operations);
  }

  /** The same mix of operations at another total rate. */
  public Workload atRate(double totalPerSecond) {
    if (!(totalPerSecond > 0 && totalPerSecond <= MAX_RATE)) {
      throw Failure.BAD_REQUEST.because("A rate must be above 0 and at most 10,000,000 a second.");
    }
    double factor = perSecond() == 0 ? 0 : totalPerSecond / perSecond();
    return withOperations(operations.stream().map(each -> each.times(factor)).toList());
  }

  /** The operations a second, of all kinds together. */
  public double perSecond() {
    return operations.stream().mapToDouble(Operation::perSecond).sum();
  }

  public Optional<PathSize> sizeOf(PropertyPath path) {
    return sizes.stream().filter(size -> size.path().equals(path)).findFirst();
  }
}
