package io.orrery.cli.jobs;

import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery index}. */
@Command(
    name = "index",
    description = "Create a global secondary index: a read-only copy under another key.")
public final class IndexCommand extends JobCommand {
  @Parameters(index = "0", paramLabel = "DB/SOURCE", description = "The container to follow.")
  private @Nullable ContainerName source;

  @Parameters(index = "1", paramLabel = "DB/INDEX", description = "The index, in that database.")
  private @Nullable ContainerName index;

  @Option(
      names = "--partition-key",
      paramLabel = "/a,/b",
      required = true,
      description = "The index's key, with up to three levels.")
  private @Nullable KeyDefinition key;

  @Option(
      names = "--definition",
      paramLabel = "SQL",
      description = "The properties to take. Default: SELECT * FROM c.")
  private String definition = "SELECT * FROM c";

  @Option(names = "--throughput", paramLabel = "RU", description = "Its autoscale maximum RU/s.")
  private @Nullable Integer throughput;

  @Option(names = "--no-wait", description = "Return before the index is built.")
  private boolean noWait;

  @Override
  protected int run(OrreryClient client) throws InterruptedException {
    ContainerName from = Objects.requireNonNull(source);
    ContainerName to = Objects.requireNonNull(index);
    if (!from.database().equals(to.database())) {
      throw wrongUsage("An index lives in its source's database, %s.", from.database());
    }
    var options = new Headers();
    if (throughput != null) {
      options.set(Header.OFFER_AUTOSCALE, "{\"maxThroughput\":" + throughput + "}");
    }
    var jobs = new JobClient(client);
    JobReport job =
        jobs.createIndex(to, from.container(), Objects.requireNonNull(key), definition, options);
    return print(noWait ? job : watch(jobs, job)) ? SUCCESS : FAILURE;
  }
}
