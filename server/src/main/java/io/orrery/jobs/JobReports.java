package io.orrery.jobs;

import io.orrery.client.jobs.JobReport;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.feed.FeedPosition.Piece;
import io.orrery.engine.format.LogEntry;
import io.orrery.engine.items.ChangeCursor;
import io.orrery.engine.items.ContainerView;
import io.orrery.jobs.follow.Pass;
import io.orrery.jobs.follow.Tally;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Describes a job to its users. */
final class JobReports {
  private JobReports() {}

  static JobReport of(Job job, Engine engine) {
    JobPlan plan = job.plan();
    JobState state = job.state();
    Optional<JobState.End> end = Optional.ofNullable(state.end());
    Optional<JobReport.Check> check = end.map(JobState.End::check);
    Optional<Container> source = plan.source().find(engine.catalog());
    long total =
        check
            .map(JobReport.Check::sourceItems)
            .or(() -> source.map(container -> container.layout().size().items()))
            .orElse(0L);
    Optional<Container> followed = source.filter(container -> end.isEmpty());
    Optional<Long> lag = followed.flatMap(container -> lagSeconds(engine, container, plan, state));
    boolean caughtUp =
        check
            .map(counts -> !counts.sourceChangedSince())
            .orElse(followed.isPresent() && lag.isEmpty());
    return new JobReport(
        plan.name(),
        plan.kind(),
        state.shown(),
        plan.source().name(),
        plan.destination().name(),
        progress(plan, state.done().tally(), total),
        caughtUp,
        lag.orElse(0L),
        state.done().charges(),
        plan.startedMillis(),
        end.map(JobState.End::millis).orElse(null),
        check.orElse(null),
        job.trouble().orElse(state.fault()));
  }

  private static JobReport.Progress progress(JobPlan plan, Tally tally, long total) {
    Map<String, Long> lacking = new LinkedHashMap<>();
    for (int level = 0; level < plan.keyPaths().size(); level++) {
      if (tally.lacking().get(level) > 0) {
        lacking.put(plan.keyPaths().get(level), tally.lacking().get(level));
      }
    }
    return new JobReport.Progress(tally.copied(), total, tally.leftOut(), lacking);
  }

  /** Empty if the job has read the whole log. A write waits for a job only once there is one. */
  private static Optional<Long> lagSeconds(
      Engine engine, Container source, JobPlan plan, JobState state) {
    try (ContainerView view = engine.reader().view(source)) {
      return Pass.behind(view, state.done().position()).stream()
          .map(piece -> Math.max(oldestSeconds(view, piece), plan.startedMillis() / 1000))
          .map(since -> Math.max(0, view.nowSeconds() - since))
          .max(Comparator.naturalOrder());
    }
  }

  private static long oldestSeconds(ContainerView view, Piece piece) {
    try (ChangeCursor log = view.changes(piece.range(), piece.interval(), piece.lsn())) {
      LogEntry first = log.next();
      return first == null ? view.nowSeconds() : first.seconds();
    }
  }
}
