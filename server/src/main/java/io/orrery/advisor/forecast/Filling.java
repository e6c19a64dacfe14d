package io.orrery.advisor.forecast;

import io.orrery.advisor.data.KeyCount;
import io.orrery.advisor.report.Candidate;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.workload.traffic.Demand;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How a key divides the data in production, and when a value reaches 20 GB. */
final class Filling {
  static final double SECONDS_A_MONTH = 730 * 3600;

  private static final int LARGEST_SHOWN = 5;
  private static final double MAX_MONTHS = 1200;

  /** Rates are seldom known better than this. */
  private static final double RATE_MARGIN = 0.25;

  private final Model model;
  private final Placement placement;
  private final Keying keying;
  private final double[] bytesBySpot;
  private final LocalDate today;

  private record Overflow(int example, double months) {}

  Filling(Model model, Placement forLoad, LocalDate today) {
    this.model = model;
    this.keying = forLoad.keying();
    // A value that stands for many is no hot spot, but each of those many can still fill up.
    boolean spreads =
        keying.source().paths().stream()
            .map(model.growth()::of)
            .anyMatch(outlook -> outlook.spread() > 1 && !outlook.multiplies());
    this.placement = spreads ? model.place(keying, false) : forLoad;
    this.bytesBySpot = model.bytesBySpot(placement);
    this.today = today;
  }

  Candidate.Storage storage() {
    List<Candidate.Value> largest =
        model.census().of(keying).largest().stream()
            .map(this::inProduction)
            .sorted(Comparator.comparingLong(value -> -value.bytes()))
            .limit(LARGEST_SHOWN)
            .toList();
    Candidate.Fill fill =
        largest.get(0).bytes() >= Limits.LOGICAL_PARTITION_BYTES
            ? new Candidate.Fill(largest.get(0).value(), 0, today.toString(), today.toString())
            : firstOverflow().map(this::dated).orElse(null);
    return new Candidate.Storage(
        Math.round(model.growth().distinct(keying)), largest, fill, busiestWriteShare());
  }

  private Candidate.Value inProduction(KeyCount.Large large) {
    Growth growth = model.growth();
    JsonObject example = model.json(large.example());
    double skew = model.traffic().weight(large.example()) * model.traffic().sample().size();
    double scale = growth.factor() * skew / growth.spreadOf(keying.source().paths(), example);
    boolean oneItem = large.items() == 1 || keying.source().paths().contains(PropertyPath.ID);
    double bytes = large.bytes() * (oneItem ? 1 : scale);
    return new Candidate.Value(
        keying.keyOf(example).toJson(), Math.round(bytes), Math.min(1, bytes / growth.bytes()));
  }

  private double busiestWriteShare() {
    List<Demand> demands =
        model.traffic().streams().stream()
            .filter(stream -> stream.operation().action().itemsAdded() > 0)
            .map(OperationTraffic::demand)
            .toList();
    double busiest = 0;
    for (Demand demand : demands.isEmpty() ? List.of(model.traffic().newItems()) : demands) {
      double[] shares = placement.sum(demand, subject -> 1);
      for (int index = 0; index < shares.length; index++) {
        Placement.Spot spot = placement.spots().get(index);
        busiest =
            spot.smeared() || shares[index] <= busiest
                ? busiest
                : Math.max(busiest, shares[index] / keysAt(spot));
      }
    }
    return Math.min(1, busiest);
  }

  private Optional<Overflow> firstOverflow() {
    double[] bytesPerSecond = new double[bytesBySpot.length];
    for (OperationTraffic stream : model.traffic().streams()) {
      double itemsPerSecond =
          stream.operation().perSecond() * stream.operation().action().itemsAdded();
      if (itemsPerSecond != 0) {
        double[] bytes = placement.sum(stream.demand(), model::bytesOf);
        Arrays.setAll(bytesPerSecond, spot -> bytesPerSecond[spot] + itemsPerSecond * bytes[spot]);
      }
    }
    return IntStream.range(0, bytesBySpot.length)
        .filter(
            spot ->
                couldFill(spot, bytesPerSecond[spot]) && keepsGrowing(placement.spots().get(spot)))
        .mapToObj(spot -> overflow(spot, bytesPerSecond[spot]))
        .filter(overflow -> overflow.months() <= MAX_MONTHS)
        .min(Comparator.comparingDouble(Overflow::months));
  }

  private boolean couldFill(int spot, double bytesPerSecond) {
    return bytesPerSecond > 0
        && bytesBySpot[spot] + bytesPerSecond * MAX_MONTHS * SECONDS_A_MONTH
            > Limits.LOGICAL_PARTITION_BYTES;
  }

  /** Where values multiply, new data goes to new values rather than to the ordinary old ones. */
  private boolean keepsGrowing(Placement.Spot spot) {
    JsonObject item = model.json(spot.example());
    return !spot.smeared()
        && keying.source().paths().stream()
            .allMatch(
                path -> {
                  Growth.Outlook outlook = model.growth().of(path);
                  return !outlook.multiplies() || outlook.keepsItsWrites(path.valueIn(item));
                });
  }

  private Overflow overflow(int index, double bytesPerSecond) {
    Placement.Spot spot = placement.spots().get(index);
    double room = Limits.LOGICAL_PARTITION_BYTES * keysAt(spot);
    // A value stops growing when its items begin to expire, or when its day is over.
    boolean outlasted = room / bytesPerSecond > secondsOfGrowth();
    double seconds = Math.max(1, room - bytesBySpot[index]) / bytesPerSecond;
    return new Overflow(
        spot.example(), outlasted ? Double.POSITIVE_INFINITY : seconds / SECONDS_A_MONTH);
  }

  /** How many of production's keys share what lies at a spot. */
  private double keysAt(Placement.Spot spot) {
    JsonObject item = model.json(spot.example());
    List<PropertyPath> shared =
        keying.source().paths().stream()
            .filter(path -> !model.growth().of(path).keepsItsWrites(path.valueIn(item)))
            .toList();
    return spot.hashes().size() * model.growth().spreadOf(shared, item);
  }

  private double secondsOfGrowth() {
    Long ttl = model.traffic().workload().ttl();
    return keying.source().paths().stream()
        .filter(model.traffic().present().paths()::contains)
        .flatMap(path -> model.traffic().sample().column(path).timeline().stream())
        .mapToDouble(timeline -> (double) timeline.step().toSeconds())
        .reduce(ttl == null ? Double.POSITIVE_INFINITY : (double) ttl, Math::min);
  }

  /** The range allows for error in the rate, and in the value's share of the sample. */
  private Candidate.Fill dated(Overflow overflow) {
    int spot = placement.spotOf(overflow.example());
    long seen =
        IntStream.range(0, model.traffic().sample().size())
            .filter(subject -> placement.spotOf(subject) == spot)
            .count();
    double margin = 1 + RATE_MARGIN + 2 / Math.sqrt((double) Math.max(4, seen));
    return new Candidate.Fill(
        keying.keyOf(model.json(overflow.example())).toJson(),
        overflow.months(),
        dateAfter(overflow.months() / margin),
        dateAfter(overflow.months() * margin));
  }

  private String dateAfter(double months) {
    return today
        .plusDays(Math.round(months * SECONDS_A_MONTH / Duration.ofDays(1).toSeconds()))
        .toString();
  }
}
