package io.orrery.workload.traffic;

import java.util.Arrays;
import java.util.Map;

/** Which subjects an operation is about, and the share of its requests that each gets. */
public final class Demand {
  private final int[] subjects;
  private final double[] shares;
  private final double[] cumulative;

  /** Takes weights of any total, by position among {@link Traffic#subjects()}. */
  Demand(Map<Integer, Double> weights) {
    double total = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    subjects = weights.keySet().stream().mapToInt(Integer::intValue).toArray();
    shares = weights.values().stream().mapToDouble(weight -> weight / total).toArray();
    cumulative = shares.clone();
    Arrays.parallelPrefix(cumulative, Double::sum);
  }

  public int size() {
    return subjects.length;
  }

  public int subject(int entry) {
    return subjects[entry];
  }

  public double share(int entry) {
    return shares[entry];
  }

  /** The subject that lies this far, from 0 to 1, through the requests. */
  public int subjectAt(double fraction) {
    int found = Arrays.binarySearch(cumulative, fraction);
    return subjects[Math.min(subjects.length - 1, found < 0 ? -found - 1 : found)];
  }
}
