package io.orrery.jobs;

import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.Charges;
import io.orrery.client.jobs.JobReport.Kind;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.engine.feed.FeedPosition;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.jobs.follow.Destination;
import io.orrery.jobs.follow.JobFault;
import io.orrery.jobs.follow.Pace;
import io.orrery.jobs.follow.Pass;
import io.orrery.model.Failure;
import io.orrery.partition.RequestUnits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The thread that runs a job's passes until the job ends, faults or is stopped. */
final class Worker {
  private static final Duration RETRY_WAIT = Duration.ofSeconds(1);

  private final Engine engine;
  private final Job job;
  private final JobPlan plan;
  private final Charges chargedBefore;
  private final Meter sourceMeter;
  private final Meter destinationMeter;
  private final Pace pace = new Pace();
  private final Semaphore news = new Semaphore(0);
  private final Thread thread;
  private volatile @Nullable String trouble;

  Worker(Engine engine, Job job) {
    this.engine = engine;
    this.job = job;
    this.plan = job.plan();
    this.chargedBefore = job.state().done().charges();
    var terms = plan.unthrottled() ? Meter.Terms.EXEMPT : Meter.Terms.ORDINARY;
    sourceMeter = engine.metering().newMeter(terms);
    destinationMeter = engine.metering().newMeter(terms);
    thread = ThreadPool.daemons("job").newThread(this::run);
  }

  void start() {
    thread.start();
  }

  void wake() {
    if (news.availablePermits() == 0) {
      news.release();
    }
  }

  Optional<String> trouble() {
    return Optional.ofNullable(trouble);
  }

  /** Returns once the thread has left the store. */
  void stop() {
    pace.stop();
    news.release();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (job.state().shown().isRunning() || plan.kind() == Kind.INDEX) {
        attempt();
      }
    } catch (Pace.Stopped asked) {
      trouble = null;
    }
  }

  /** A failure of the server's own, such as a full disk, may pass, so it is retried. */
  private void attempt() {
    try {
      passOrFault();
    } catch (Pace.Stopped asked) {
      throw asked;
    } catch (RuntimeException | OutOfMemoryError e) {
      Throwable cause = Failure.unwrap(e);
      boolean deleted = Failure.OWNER_NOT_FOUND.caused(e);
      if (!deleted) {
        if (trouble == null) {
          LoggerFactory.getLogger(Worker.class).error("The job {} will retry", plan.name(), cause);
        }
        trouble = "Retrying after: " + cause.getMessage();
      }
      pace.sleep(deleted ? Duration.ofMillis(10) : RETRY_WAIT);
    }
  }

  private void passOrFault() {
    // Drained first, so that neither a write nor a stop can slip in unseen.
    news.drainPermits();
    pace.checkNotStopped();
    try {
      pass(plan.source().require(engine.catalog()), plan.destination().require(engine.catalog()));
    } catch (JobFault fault) {
      job.save(job.state().faulted(String.valueOf(fault.getMessage())));
      if (plan.kind() == Kind.INDEX) {
        pace.sleep(RETRY_WAIT);
      }
    }
    trouble = null;
    if (job.state().shown().isRunning() || plan.kind() == Kind.INDEX) {
      news.acquireUninterruptibly();
    }
  }

  private void pass(Container source, Container target) {
    boolean last = plan.kind() == Kind.OFFLINE_COPY || job.state().phase() == State.COMPLETING;
    if (job.state().phase() != State.FOLLOWING && source.definition().itemsCanExpire()) {
      // An expired item that is still stored would start its time to live again in the copy.
      engine.housekeeper().sweep();
    }
    var destination = new Destination(engine, target, plan.ledger(), destinationMeter, pace);
    try (ContainerView view = engine.reader().view(source)) {
      new Pass(engine, view, destination, sourceMeter, pace, this::reached)
          .run(job.state().done().position());
      if (last) {
        finish(view, target);
      } else if (job.state().shown() != State.FOLLOWING) {
        announceBuilt(source, target);
        job.save(job.state().in(State.FOLLOWING).resume());
      }
    }
  }

  private void reached(FeedPosition position) {
    var charges =
        new Charges(
            RequestUnits.round(chargedBefore.source() + sourceMeter.total()),
            RequestUnits.round(chargedBefore.destination() + destinationMeter.total()));
    job.advance(new JobState.Checkpoint(position, plan.ledger().tally(engine.store()), charges));
  }

  private void finish(ContainerView copied, Container target) {
    try (ContainerView source = engine.reader().view(copied.container());
        ContainerView destination = engine.reader().view(target)) {
      boolean changed = !Pass.behind(source, job.state().done().position()).isEmpty();
      var check = new JobReport.Check(items(copied), items(destination), changed);
      var end = new JobState.End(engine.clock().millis(), check);
      job.save(job.state().ended(State.COMPLETED, end));
    }
  }

  private static long items(ContainerView view) {
    return view.layout().ranges().ranges().stream()
        .mapToLong(range -> view.counters(range).size().items())
        .sum();
  }

  private void announceBuilt(Container source, Container target) {
    SecondaryIndex index = target.definition().secondaryIndex();
    if (index != null) {
      target.exclusively(
          () -> {
            ContainerDefinition built = index.describe(target.definition(), source.rid(), true);
            ContainerState next = target.state().withDefinition(built, Stamp.next(engine.clock()));
            engine.catalog().update(target, next);
            return next;
          });
    }
  }
}
