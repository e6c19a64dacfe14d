package io.orrery.diagnose.remedy;

import io.orrery.partition.Budget;
import io.orrery.partition.Price;
import io.orrery.partition.Priority;
import io.orrery.partition.Throughput;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Plays lanes through budgets, and keeps the count of 429s and what autoscale would bill. */
final class Replay {
  private static final int HOUR_SECONDS = 3600;

  /** The last requests that a budget can hold are admitted one by one, as the engine would. */
  private static final int SINGLY = 2;

  private final Map<Long, Double> peakShareByHour = new HashMap<>();
  private double asked;
  private double refused;

  /**
   * Plays a lane.
   *
   * @param copies how many partitions get just this demand and this budget
   */
  void play(Lane lane, double ruPerSecond, int copies) {
    var budget = new Budget(ruPerSecond, false, 0);
    lane.indexes()
        .filter(index -> lane.requests(index) > 0)
        .forEach(
            index -> {
              double requests = lane.requests(index);
              double ru = lane.ru(index);
              asked += copies * requests;
              refused +=
                  copies * refuse(budget, lane.second(index) * 1000, requests, ru / requests);
              peakShareByHour.merge(
                  lane.second(index) / HOUR_SECONDS, Math.min(1, ru / ruPerSecond), Math::max);
            });
  }

  private static double refuse(Budget budget, long millis, double requests, double price) {
    double left = requests;
    double step = Math.max(1, Math.floor(budget.rate() / Math.max(price, 0.01)) - SINGLY);
    while (left > 0 && budget.admit(millis, Priority.HIGH) == 0) {
      double admitted = price < 0.01 ? left : Math.min(left, step);
      budget.charge(millis, admitted * price, Priority.HIGH);
      left -= admitted;
      step = 1;
    }
    return left;
  }

  void addCountsOf(Replay other) {
    asked += other.asked;
    refused += other.refused;
  }

  double throttledShare() {
    return refused == 0 ? 0 : refused / asked;
  }

  /** The RU/s that are paid for. Autoscale follows each hour's busiest partition. */
  double billedRu(Throughput.Mode mode, int ru) {
    if (mode == Throughput.Mode.MANUAL || peakShareByHour.isEmpty()) {
      return mode == Throughput.Mode.MANUAL ? ru : ru * Price.AUTOSCALE_FLOOR;
    }
    long hours =
        Collections.max(peakShareByHour.keySet()) - Collections.min(peakShareByHour.keySet()) + 1;
    double aboveFloor =
        peakShareByHour.values().stream()
            .mapToDouble(share -> Math.max(0, share - Price.AUTOSCALE_FLOOR))
            .sum();
    return ru * (Price.AUTOSCALE_FLOOR + aboveFloor / hours);
  }
}
