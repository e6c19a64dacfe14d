package io.orrery.jobs;

import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobReport.Kind;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.engine.Engine;
import io.orrery.model.Failure;
import io.orrery.store.Draft;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One job: its stored state, and the worker that runs it.
 *
 * <p>The state has one writer at a time. While a worker runs, that is the worker; a user's action
 * holds this object's lock, and first stops the worker and waits for it.
 */
final class Job {
  private final Engine engine;
  private final JobPlan plan;
  private volatile JobState state;
  private volatile @Nullable Worker worker;
  private boolean closed;

  Job(Engine engine, JobPlan plan, JobState state) {
    this.engine = engine;
    this.plan = plan;
    this.state = state;
  }

  JobPlan plan() {
    return plan;
  }

  JobState state() {
    return state;
  }

  /** Why a running job is not getting on, such as a full disk. */
  Optional<String> trouble() {
    return Optional.ofNullable(worker).flatMap(Worker::trouble);
  }

  /** Stores a state, and shows it once it is durable. */
  void save(JobState next) {
    Draft draft = draftOf(next);
    if (next.phase().isFinal()) {
      plan.ledger().erase(draft);
    }
    draft.submit().join();
    state = next;
  }

  /** Notes progress without waiting for the sync. To lose it would only repeat some work. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void advance(JobState.Checkpoint checkpoint) {
    if (!checkpoint.equals(state.done())) {
      state = state.at(checkpoint);
      draftOf(state).submit();
    }
  }

  private Draft draftOf(JobState next) {
    Draft draft = engine.committer().draft();
    engine.catalog().ownership().fenceAsLeader(draft);
    draft.put(plan.storeKey(), JobCodec.encode(plan, next));
    return draft;
  }

  /** Runs the job if it should be running. An index goes on trying after a fault. */
  synchronized void start() {
    boolean retrying = plan.kind() == Kind.INDEX && state.shown() == State.FAULTED;
    if (!closed && worker == null && (state.shown().isRunning() || retrying)) {
      var started = new Worker(engine, this);
      worker = started;
      started.start();
    }
  }

  /** Says that the source has changed, or that a container is gone. It never blocks. */
  void wake() {
    Worker running = worker;
    if (running != null) {
      running.wake();
    }
  }

  synchronized void act(JobAction action) {
    stopWorker();
    try {
      save(after(action));
    } finally {
      start();
    }
  }

  private JobState after(JobAction action) {
    if (closed) {
      throw Failure.UNAVAILABLE.because("The job '%s' is closing.", plan.name());
    }
    if (state.phase().isFinal()) {
      if (state.phase() == State.COMPLETED && action == JobAction.COMPLETE) {
        return state;
      }
      throw Failure.CONFLICT.because(
          "The job '%s' has ended: it is %s.",
          plan.name(), state.phase().name().toLowerCase(Locale.ROOT));
    }
    return switch (action) {
      case PAUSE -> state.pause();
      case RESUME -> state.resume();
      case CANCEL ->
          copyState().ended(State.CANCELLED, new JobState.End(engine.clock().millis(), null));
      case COMPLETE -> copyState().in(State.COMPLETING).resume();
    };
  }

  private JobState copyState() {
    if (plan.kind() == Kind.INDEX) {
      throw Failure.BAD_REQUEST.because(
          "The job '%s' keeps a secondary index, and ends when the container %s is deleted.",
          plan.name(), plan.destination().name());
    }
    return state;
  }

  /** Stops the job for the rest of this process. It goes on at the next start. */
  synchronized void close() {
    closed = true;
    stopWorker();
  }

  private void stopWorker() {
    Worker running = worker;
    if (running != null) {
      running.stop();
      worker = null;
    }
  }
}
