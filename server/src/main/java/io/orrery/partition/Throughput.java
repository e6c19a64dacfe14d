package io.orrery.partition;

import io.orrery.model.Failure;
import io.orrery.model.Limits;

/**
 * Provisioned request units a second, with Azure's rules on minimums, steps and switching modes.
 *
 * @param ru the manual rate, or the autoscale maximum; both are throttled alike
 * @param highestEver the most ever provisioned, which raises the minimum for good
 */
public record Throughput(Mode mode, int ru, int highestEver) {
  public static final int MAX_RU = 1_000_000;

  /** What Azure reports for a container created without a throughput. */
  public static final Throughput DEFAULT = new Throughput(Mode.MANUAL, 400, 400);

  /** How throughput is bought. */
  public enum Mode {
    MANUAL(400, 100, 1, 100),
    AUTOSCALE(1000, 1000, 10, 10);

    private final int floor;
    private final int step;
    private final int ruPerGigabyte;
    private final int highestDivisor;

    Mode(int floor, int step, int ruPerGigabyte, int highestDivisor) {
      this.floor = floor;
      this.step = step;
      this.ruPerGigabyte = ruPerGigabyte;
      this.highestDivisor = highestDivisor;
    }

    /** The least RU/s that can be set in this mode and is at least {@code ru}. */
    public int roundUp(double ru) {
      return (int) Math.max(floor, Math.ceil(ru / step) * step);
    }
  }

  /** The throughput of a new container or database. */
  public static Throughput initial(Mode mode, long ru) {
    return new Throughput(mode, 0, 0).changedTo(ru, 0);
  }

  public int minimum(long storedBytes) {
    double forStorage = (double) storedBytes / Limits.GIGABYTE * mode.ruPerGigabyte;
    return mode.roundUp(Math.max(forStorage, (double) highestEver / mode.highestDivisor));
  }

  public Throughput changedTo(long newRu, long storedBytes) {
    int minimum = minimum(storedBytes);
    if (newRu < minimum || newRu > MAX_RU || newRu % mode.step != 0) {
      throw Failure.BAD_REQUEST.because(
          "A throughput of %d RU/s is not valid here. It must be from %d to %d, in steps of %d.",
          newRu, minimum, MAX_RU, mode.step);
    }
    return new Throughput(mode, (int) newRu, Math.max(highestEver, (int) newRu));
  }

  /** The same throughput in another mode, raised if that mode's minimum or step needs it. */
  public Throughput switchedTo(Mode newMode, long storedBytes) {
    var switched = new Throughput(newMode, ru, highestEver);
    int rounded = Math.max(newMode.roundUp(ru), switched.minimum(storedBytes));
    return switched.changedTo(rounded, storedBytes);
  }

  /** This throughput, or a higher autoscale maximum if the data has outgrown this one. */
  public Throughput grownFor(long storedBytes) {
    int needed = Math.min(MAX_RU, minimum(storedBytes));
    return mode == Mode.AUTOSCALE && needed > ru
        ? new Throughput(mode, needed, Math.max(highestEver, needed))
        : this;
  }

  /** The fewest physical partitions that can serve this throughput. */
  public int partitionsNeeded() {
    return partitionsAt(Limits.PHYSICAL_PARTITION_RU);
  }

  /** The physical partitions of a new container. Only manual ones use the given divisor. */
  public int initialPartitions(int manualRuPerPartition) {
    return mode == Mode.MANUAL ? partitionsAt(manualRuPerPartition) : partitionsNeeded();
  }

  private int partitionsAt(int ruPerPartition) {
    return Math.max(1, (ru + ruPerPartition - 1) / ruPerPartition);
  }
}
