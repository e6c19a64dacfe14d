package io.orrery.diagnose.remedy;

import io.orrery.diagnose.traffic.KeyMix;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Phases;
import io.orrery.diagnose.traffic.Timeline;
import io.orrery.model.Limits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The demand that one physical partition would get: a share, in each phase, of a real one's. */
final class Lane {
  private static final int BISECTIONS = 12;

  /** Tomorrow's bursts will not be today's. */
  private static final double HEADROOM = 1.1;

  private final PartitionLoad source;
  private final double[] shares;
  private final int start;
  private final Map<Double, Double> needs = new HashMap<>();

  private Lane(PartitionLoad source, double[] shares, int start) {
    this.source = source;
    this.shares = shares;
    this.start = start;
  }

  /** All of a partition's demand from a second on. */
  static Lane of(PartitionLoad partition, long since) {
    double[] whole = new double[partition.phases().count()];
    Arrays.fill(whole, 1);
    return new Lane(partition, whole, partition.timeline().indexFrom(since));
  }

  /** Several lanes as one. */
  static Lane joined(List<Lane> lanes) {
    if (lanes.size() == 1) {
      return lanes.get(0);
    }
    var sum = new Timeline();
    for (Lane lane : lanes) {
      lane.indexes()
          .forEach(index -> sum.add(lane.second(index), lane.ru(index), lane.requests(index), 0));
    }
    var phases = new Phases(sum.settle(), Double.POSITIVE_INFINITY);
    return of(new PartitionLoad(-1, 0, 0, sum, phases, List.of(KeyMix.NONE), List.of()), 0);
  }

  PartitionLoad source() {
    return source;
  }

  /** Another part of the same source, by its share in each phase. */
  Lane with(IntToDoubleFunction shareOfPhase) {
    return new Lane(
        source, IntStream.range(0, shares.length).mapToDouble(shareOfPhase).toArray(), start);
  }

  Lane times(double factor) {
    return with(phase -> shares[phase] * factor);
  }

  IntStream indexes() {
    return IntStream.range(start, source.timeline().size());
  }

  long second(int index) {
    return source.timeline().second(index);
  }

  double ru(int index) {
    return source.demand(index) * shares[source.phases().of(index)];
  }

  double requests(int index) {
    return source.asked(index) * shares[source.phases().of(index)];
  }

  /** The least RU/s that would refuse only this share of its requests. */
  double wants(double tolerance) {
    return needs.computeIfAbsent(tolerance, this::bisect);
  }

  /** What to give it: what it wants with some to spare, as far as a partition can have that. */
  double needs(double tolerance) {
    return Math.min(Limits.PHYSICAL_PARTITION_RU, Math.ceil(HEADROOM * wants(tolerance)));
  }

  private double bisect(double tolerance) {
    double allowed = tolerance * indexes().mapToDouble(this::requests).sum();
    double low = 0;
    double high = indexes().mapToDouble(this::ru).max().orElse(0);
    for (int round = 0; round < BISECTIONS; round++) {
      double middle = (low + high) / 2;
      if (refusedAt(middle) > allowed) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.rint(high);
  }

  private double refusedAt(double budget) {
    double refused = 0;
    for (int index = start; index < source.timeline().size(); index++) {
      double ru = ru(index);
      if (ru > budget) {
        refused += requests(index) * (1 - budget / ru);
      }
    }
    return refused;
  }
}
