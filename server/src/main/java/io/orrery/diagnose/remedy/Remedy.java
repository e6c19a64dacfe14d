package io.orrery.diagnose.remedy;

import java.util.List;
import java.util.Map;

/**
 * One thing to do about a container, and what a replay of its traffic says would come of it.
 *
 * @param title the change, in a few words
 * @param reason why it works, or why it does not
 * @param throttledShare the share of requests that would still get 429
 * @param monthlyCost dollars for throughput
 * @param throughput the RU/s afterwards; for autoscale, the maximum
 * @param targets the RU/s of each physical partition, if they are to differ
 * @param irreversible what cannot be undone
 * @param prerequisites what Azure demands, and what it does not allow alongside
 * @param azure shell lines for Azure, none of which has been run against it
 * @param orrery shell lines for the same change on an Orrery server
 * @param changes those lines as data, if the remedy keeps the key
 */
public record Remedy(
    Kind kind,
    Outcome outcome,
    String title,
    String reason,
    double throttledShare,
    long monthlyCost,
    int throughput,
    Map<Integer, Integer> targets,
    List<String> irreversible,
    List<String> prerequisites,
    List<String> azure,
    List<String> orrery,
    List<Change> changes) {

  /** The remedies, least disruptive first. */
  public enum Kind {
    MORE_THROUGHPUT(1),
    AUTOSCALE(1),
    REDISTRIBUTE(1.1),
    MERGE(1.2),
    SPLIT(1.3),
    MOVE_TENANT(1),
    NEW_KEY(1);

    /** A preview feature, or one that takes hours, must be this much cheaper to rank higher. */
    private final double reluctance;

    Kind(double reluctance) {
      this.reluctance = reluctance;
    }

    double weigh(double cost) {
      return cost * reluctance;
    }

    /** Whether it means copying data and changing the application, and not just a setting. */
    public boolean movesData() {
      return this == MOVE_TENANT || this == NEW_KEY;
    }
  }

  /** How far a remedy goes. */
  public enum Outcome {
    CURES,
    HELPS,
    CANNOT_HELP
  }
}
