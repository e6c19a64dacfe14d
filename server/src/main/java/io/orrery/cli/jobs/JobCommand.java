package io.orrery.cli.jobs;

import io.orrery.cli.common.ClientCommand;
import io.orrery.cli.common.Progress;
import io.orrery.cli.common.Text;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.State;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** A command that follows a job and says how it stands. */
abstract class JobCommand extends ClientCommand {
  /** Shows progress until the job has made its first or its last pass, or has stopped. */
  protected final JobReport watch(JobClient jobs, JobReport job) throws InterruptedException {
    String task = job.kind() == JobReport.Kind.INDEX ? "Indexing" : "Copying";
    Set<String> told = new HashSet<>();
    try (Progress bar = Progress.ofCount(err(), task, job.progress().total())) {
      return jobs.await(
          job.name(),
          now -> {
            bar.update(now.progress().copied());
            String trouble = now.error();
            if (trouble != null && told.add(trouble)) {
              bar.println(trouble);
            }
            return now.state() == State.FOLLOWING;
          });
    }
  }

  /** Prints how a job stands, and says whether all is well with it. */
  protected final boolean print(JobReport job) {
    if (json()) {
      printJson(job);
    } else {
      out().println(Text.printable(summary(job)));
    }
    job.progress().lackingKey().forEach((path, count) -> note("%s", Text.lackingKey(count, path)));
    if (job.progress().leftOut() > 0) {
      note(
          "Left out %s whose key is an array or too long, or that the index would make too large.",
          Text.count(job.progress().leftOut(), "item"));
    }
    if (job.error() != null) {
      note("%s", job.error());
    }
    JobReport.Check check = job.check();
    if (check != null && check.sourceChangedSince()) {
      note(
          "%s took writes during the last pass, and the copy lacks them. To miss none, copy with"
              + " --online and stop the writers before completing.",
          job.source());
    }
    return job.state() != State.FAULTED
        && (check == null || check.destinationItems() >= check.sourceItems());
  }

  private static String summary(JobReport job) {
    String items = Text.count(job.progress().copied(), "item");
    JobReport.Check check = job.check();
    if (check != null) {
      return Text.format(
          "Copied %s from %s to %s. %s", items, job.source(), job.destination(), verdict(check));
    }
    if (job.state() != State.FOLLOWING) {
      return Text.format(
          "The job %s is %s, with %s of %,d in %s.",
          job.name(), word(job.state()), items, job.progress().total(), job.destination());
    }
    String following =
        Text.format(
            "%s has %s, and follows %s as the job %s.",
            job.destination(), items, job.source(), job.name());
    return job.kind() == JobReport.Kind.INDEX
        ? following
        : following + " Stop the writers, then run: orrery jobs complete " + job.name();
  }

  private static String verdict(JobReport.Check check) {
    long extra = check.destinationItems() - check.sourceItems();
    if (extra == 0) {
      return Text.format("The counts match: %,d on both sides.", check.sourceItems());
    }
    return Text.format(
        "The counts differ: %,d in the source and %,d in the destination, which %s.",
        check.sourceItems(),
        check.destinationItems(),
        extra > 0 ? "also holds items of its own" : "has had items deleted or expire");
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
