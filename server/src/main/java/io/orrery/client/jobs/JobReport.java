package io.orrery.client.jobs;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A copy or a secondary index, as it stands.
 *
 * @param caughtUp whether the destination has every acknowledged write of the source
 * @param lagSeconds how long the oldest write that it lacks has waited for this job
 * @param check the counts, once a copy has completed
 * @param error why the job has stopped, or is retrying
 */
public record JobReport(
    String name,
    Kind kind,
    State state,
    String source,
    String destination,
    Progress progress,
    boolean caughtUp,
    long lagSeconds,
    Charges charges,
    long startedMillis,
    @Nullable Long endedMillis,
    @Nullable Check check,
    @Nullable String error) {

  /** What a job keeps in step. The names are stored. */
  public enum Kind {
    OFFLINE_COPY,
    ONLINE_COPY,
    INDEX
  }

  /** Where a job is in its life. The names are stored. */
  public enum State {
    /** Making its first pass over the source. */
    COPYING,
    /** Applying the source's changes as they come. */
    FOLLOWING,
    /** Making the last pass of an online copy. */
    COMPLETING,
    PAUSED,
    FAULTED,
    COMPLETED,
    CANCELLED;

    public boolean isRunning() {
      return this == COPYING || this == FOLLOWING || this == COMPLETING;
    }

    public boolean isFinal() {
      return this == COMPLETED || this == CANCELLED;
    }
  }

  /**
   * Counts of items.
   *
   * @param total what the source holds
   * @param leftOut those that an index cannot hold, such as one with an array for its key
   * @param lackingKey by path, the copied items that have no value at a level of the new key
   */
  public record Progress(long copied, long total, long leftOut, Map<String, Long> lackingKey) {}

  /** The request units spent on each side. */
  public record Charges(double source, double destination) {
    public static final Charges NONE = new Charges(0, 0);
  }

  /**
   * The items on both sides at the end of a copy.
   *
   * @param sourceChangedSince whether the source took writes that came too late for the copy
   */
  public record Check(long sourceItems, long destinationItems, boolean sourceChangedSince) {}
}
