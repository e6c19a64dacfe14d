package io.orrery.cli.jobs;

import io.orrery.cli.common.Table;
import io.orrery.cli.common.Text;
import io.orrery.client.OrreryClient;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code orrery jobs}. */
@Command(name = "jobs", description = "List copies and secondary indexes, or steer one.")
public final class JobsCommand extends JobCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "pause, resume, cancel, complete, or forget (a job that has ended).")
  private @Nullable String action;

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The job.")
  private @Nullable String name;

  @Override
  protected int run(OrreryClient client) throws InterruptedException {
    var jobs = new JobClient(client);
    if (action == null) {
      list(jobs.list());
      return SUCCESS;
    }
    if (name == null) {
      throw wrongUsage("Give an action and a job's name, such as: orrery jobs pause copy-1");
    }
    if (action.equalsIgnoreCase("forget")) {
      jobs.forget(name);
      return SUCCESS;
    }
    JobAction chosen =
        Arrays.stream(JobAction.values())
            .filter(each -> each.word().equalsIgnoreCase(action))
            .findFirst()
            .orElseThrow(
                () -> wrongUsage("The actions are pause, resume, cancel, complete and forget."));
    JobReport job = jobs.act(name, chosen);
    return print(chosen == JobAction.COMPLETE ? watch(jobs, job) : job) ? SUCCESS : FAILURE;
  }

  private void list(List<JobReport> jobs) {
    if (json()) {
      printJson(jobs);
      return;
    }
    if (jobs.isEmpty()) {
      out().println("There are no jobs.");
      return;
    }
    var table = new Table().text("Name").text("Kind").text("State").text("From").text("To");
    table.number("Copied").number("Of").number("Lag").number("RU");
    for (JobReport job : jobs) {
      table.row(
          job.name(),
          word(job.kind()),
          word(job.state()),
          job.source(),
          job.destination(),
          job.progress().copied(),
          job.progress().total(),
          lag(job),
          Math.round(job.charges().source() + job.charges().destination()));
    }
    table.print(out());
    jobs.stream()
        .filter(job -> job.error() != null)
        .forEach(job -> note("%s: %s", job.name(), String.valueOf(job.error())));
  }

  private static String lag(JobReport job) {
    if (job.state().isFinal()) {
      return "";
    }
    if (job.caughtUp()) {
      return "none";
    }
    return job.lagSeconds() == 0 ? "<1 s" : Text.format("%,d s", job.lagSeconds());
  }
}
