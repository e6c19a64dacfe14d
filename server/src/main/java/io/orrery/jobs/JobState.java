package io.orrery.jobs;

import io.orrery.client.jobs.JobReport.Charges;
import io.orrery.client.jobs.JobReport.Check;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.jobs.follow.Tally;
import org.jspecify.annotations.Nullable;

/**
 * What changes as a job runs.
 *
 * @param phase copying, following or completing; or how it ended
 * @param fault why it stopped in that phase, if it did
 */
record JobState(
    State phase, boolean paused, @Nullable String fault, Checkpoint done, @Nullable End end) {

  static final JobState NEW =
      new JobState(
          State.COPYING,
          false,
          null,
          new Checkpoint(FeedPosition.START, Tally.ZERO, Charges.NONE),
          null);

  /** The work that is durable in the destination. */
  record Checkpoint(FeedPosition position, Tally tally, Charges charges) {}

  /** When a job ended and, unless it was cancelled, with what counts. */
  record End(long millis, @Nullable Check check) {}

  /** The state as users see it. */
  State shown() {
    if (paused) {
      return State.PAUSED;
    }
    return fault != null ? State.FAULTED : phase;
  }

  JobState in(State newPhase) {
    return new JobState(newPhase, paused, fault, done, end);
  }

  JobState pause() {
    return new JobState(phase, true, null, done, end);
  }

  JobState resume() {
    return new JobState(phase, false, null, done, end);
  }

  JobState faulted(String reason) {
    return new JobState(phase, false, reason, done, end);
  }

  JobState at(Checkpoint checkpoint) {
    return new JobState(phase, paused, fault, checkpoint, end);
  }

  JobState ended(State how, End newEnd) {
    return new JobState(how, false, null, done, newEnd);
  }
}
