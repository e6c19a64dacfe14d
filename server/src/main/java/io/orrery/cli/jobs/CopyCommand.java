package io.orrery.cli.jobs;

import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.PropertyPath;
import io.orrery.partition.KeyDefinition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery copy}. */
@Command(name = "copy", description = "Copy a container's items to another, under a new key.")
public final class CopyCommand extends JobCommand {
  @Parameters(index = "0", paramLabel = "DB/FROM", description = "The source.")
  private @Nullable ContainerName source;

  @Parameters(
      index = "1",
      paramLabel = "DB/TO",
      description = "The destination. If absent, it is created with the source's settings.")
  private @Nullable ContainerName destination;

  @Option(
      names = "--partition-key",
      paramLabel = "/a,/b",
      description = "The key of a new destination. Default: the source's.")
  private @Nullable KeyDefinition key;

  @Option(
      names = "--throughput",
      paramLabel = "RU",
      description = "The RU/s of a new destination. Default: the source's.")
  private @Nullable Integer throughput;

  @Option(
      names = "--online",
      description = "Go on applying the source's changes until 'orrery jobs complete'.")
  private boolean online;

  @Option(names = "--unthrottled", description = "Ignore both containers' throughput.")
  private boolean unthrottled;

  @Option(names = "--name", paramLabel = "NAME", description = "The job's name. Default: copy-N.")
  private @Nullable String name;

  @Option(names = "--no-wait", description = "Return as soon as the job has started.")
  private boolean noWait;

  @Override
  protected int run(OrreryClient client) throws InterruptedException {
    ContainerName to = Objects.requireNonNull(destination);
    if (throughput != null && client.container(to).key().isPresent()) {
      note("%s exists, and keeps its throughput.", to);
    }
    List<String> paths =
        key == null ? null : key.paths().stream().map(PropertyPath::toString).toList();
    var jobs = new JobClient(client);
    JobReport job =
        jobs.copy(
            new CopyRequest(
                name,
                String.valueOf(source),
                to.toString(),
                paths,
                throughput,
                online,
                unthrottled));
    if (!noWait) {
      note("Started the job %s. It goes on in the server if you stop this command.", job.name());
      job = watch(jobs, job);
    }
    boolean halted = !job.state().isRunning() && job.state() != JobReport.State.COMPLETED;
    return print(job) && !halted ? SUCCESS : FAILURE;
  }
}
