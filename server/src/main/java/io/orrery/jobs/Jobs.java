package io.orrery.jobs;

import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobList;
import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.Kind;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.CatalogListener;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.engine.format.StoreKeys;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.model.PropertyPath;
import io.orrery.store.Cursor;
import io.orrery.store.Draft;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server's copy jobs and secondary indexes. Close it before the engine.
 *
 * <p>Locks are taken in this order: {@code starting}, the catalog's, this object's, a job's.
 */
public final class Jobs implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]++(-[A-Za-z0-9]++)*+");

  private final Engine engine;
  private final List<Job> jobs = new CopyOnWriteArrayList<>();
  private final Object starting = new Object();

  private volatile boolean running;

  public Jobs(Engine engine) {
    this.engine = engine;
    engine.writer().addListener((container, partition) -> wakeFollowersOf(container));
    engine.catalog().addListener(new IndexWatcher());
  }

  /** Takes up the stored jobs where they left off. In a cluster, only the leader does. */
  public void start() {
    var table = StoreKeys.AccountTable.JOBS;
    try (Cursor stored = engine.store().scan(table.start(), table.end())) {
      while (stored.next()) {
        JsonObject json = Json.parseObject(stored.value());
        jobs.add(new Job(engine, JobCodec.plan(json), JobCodec.state(json)));
      }
    }
    running = true;
    // A crash can come between the change to an index's container and that to its job.
    dropOrphanedIndexes();
    jobs.forEach(Job::start);
    engine.catalog().containers().forEach(this::ensureIndexJob);
  }

  private final class IndexWatcher implements CatalogListener {
    @Override
    public void containerChanged(Container container) {
      ensureIndexJob(container);
    }

    @Override
    public void containerDeleted(Container container) {
      dropOrphanedIndexes();
      jobs.forEach(Job::wake);
    }
  }

  private void wakeFollowersOf(Container source) {
    for (Job job : jobs) {
      if (job.plan().source().serial() == source.serial()) {
        job.wake();
      }
    }
  }

  private void ensureIndexJob(Container container) {
    SecondaryIndex index = container.definition().secondaryIndex();
    if (running && index != null && unfinishedInto(container).isEmpty()) {
      Container source = container.database().container(index.source()).orElseThrow();
      add(null, Kind.INDEX, source, container, false);
    }
  }

  private void dropOrphanedIndexes() {
    for (Job job : jobs) {
      JobPlan plan = job.plan();
      if (plan.kind() == Kind.INDEX && plan.destination().find(engine.catalog()).isEmpty()) {
        drop(job);
      }
    }
  }

  /** Starts a copy, and returns while it runs. */
  public JobReport copy(CopyRequest request) {
    synchronized (starting) {
      String name = request.name();
      if (name != null) {
        checkNewName(name);
      }
      var targets = new CopyTargets(engine, request);
      Container source = targets.source();
      Container destination = targets.destination(source);
      Kind kind = request.online() ? Kind.ONLINE_COPY : Kind.OFFLINE_COPY;
      return report(add(name, kind, source, destination, request.unthrottled()));
    }
  }

  private void checkNewName(String name) {
    if (name.length() > Limits.NAME_CHARS || !NAME.matcher(name).matches()) {
      throw Failure.BAD_REQUEST.because(
          "A job's name is up to %d letters, digits and single hyphens.", Limits.NAME_CHARS);
    }
    if (find(name).isPresent()) {
      throw Failure.CONFLICT.because("There is already a job named '%s'.", name);
    }
  }

  private synchronized Job add(
      @Nullable String name, Kind kind, Container source, Container target, boolean unthrottled) {
    Optional<Job> rival = unfinishedInto(target);
    if (rival.isPresent()) {
      throw Failure.CONFLICT.because(
          "The job '%s' into %s has not ended. Resume, complete or cancel it first.",
          rival.get().plan().name(), target);
    }
    int number = jobs.isEmpty() ? 1 : jobs.get(jobs.size() - 1).plan().number() + 1;
    var plan =
        new JobPlan(
            number,
            name != null ? name : freeName(kind == Kind.INDEX ? "index-" : "copy-", number),
            kind,
            JobPlan.Side.of(source),
            JobPlan.Side.of(target),
            target.key().paths().stream().map(PropertyPath::toString).toList(),
            unthrottled,
            engine.clock().millis());
    var job = new Job(engine, plan, JobState.NEW);
    // An index needs no stored record to start from, so its job cannot fail to be made.
    if (kind != Kind.INDEX) {
      job.save(JobState.NEW);
    }
    jobs.add(job);
    job.start();
    return job;
  }

  private String freeName(String prefix, int number) {
    return find(prefix + number).isEmpty() ? prefix + number : freeName(prefix, number + 1);
  }

  private Optional<Job> unfinishedInto(Container destination) {
    return jobs.stream()
        .filter(job -> job.plan().destination().serial() == destination.serial())
        .filter(job -> !job.state().phase().isFinal())
        .findFirst();
  }

  public JobList list() {
    return new JobList(jobs.stream().map(this::report).toList());
  }

  public JobReport read(String name) {
    return report(require(name));
  }

  /** Returns once the action is durable. A completing job goes on with its last pass. */
  public JobReport act(String name, JobAction action) {
    Job job = require(name);
    job.act(action);
    return report(job);
  }

  /** Takes a completed or cancelled job off the list. */
  public void forget(String name) {
    Job job = require(name);
    if (!job.state().phase().isFinal()) {
      throw Failure.CONFLICT.because("The job '%s' has not ended.", name);
    }
    drop(job);
  }

  private void drop(Job job) {
    job.close();
    synchronized (this) {
      if (jobs.contains(job)) {
        Draft draft = engine.committer().draft();
        engine.catalog().ownership().fenceAsLeader(draft);
        draft.delete(job.plan().storeKey());
        draft.submit().join();
        jobs.remove(job);
      }
    }
  }

  private JobReport report(Job job) {
    return JobReports.of(job, engine);
  }

  private Optional<Job> find(String name) {
    return jobs.stream().filter(job -> job.plan().name().equals(name)).findFirst();
  }

  private Job require(String name) {
    return find(name)
        .orElseThrow(() -> Failure.NOT_FOUND.because("There is no job named '%s'.", name));
  }

  /** Stops every job until the next {@link #start}, here or on another server. */
  @Override
  public void close() {
    running = false;
    jobs.forEach(Job::close);
    jobs.clear();
  }
}
