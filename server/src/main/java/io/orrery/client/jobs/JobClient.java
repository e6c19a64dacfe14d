package io.orrery.client.jobs;

import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import java.util.List;
import java.util.function.Predicate;

/** Starts, watches and steers a server's jobs. */
public final class JobClient {
  private static final ResourcePath JOBS = ResourcePath.of("jobs").inOrreryApi();
  private static final long LONGEST_POLL_MILLIS = 200;

  private final OrreryClient client;

  public JobClient(OrreryClient client) {
    this.client = client;
  }

  /** Starts a copy, and returns while it runs. */
  public JobReport copy(CopyRequest request) {
    return client.call(Verb.POST, JOBS, request).as(JobReport.class);
  }

  /** Creates a secondary index beside its source, and returns the job that is building it. */
  public JobReport createIndex(
      ContainerName index, String source, KeyDefinition key, String query, Headers options) {
    JsonObject view =
        JsonObject.builder().put("sourceCollectionId", source).put("definition", query).build();
    JsonObject definition =
        JsonObject.builder()
            .put("id", index.container())
            .put("partitionKey", key.toJson())
            .put("materializedViewDefinition", view)
            .build();
    ResourcePath containers = ResourcePath.of("dbs", index.database(), "colls");
    client.call(Verb.POST, containers, options, Json.toBytes(definition));
    return list().stream()
        .filter(job -> job.kind() == JobReport.Kind.INDEX)
        .filter(job -> job.destination().equals(index.toString()))
        .findFirst()
        .orElseThrow();
  }

  public List<JobReport> list() {
    return client.get(JOBS, JobList.class).jobs();
  }

  public JobReport read(String name) {
    return client.get(JOBS.child(name), JobReport.class);
  }

  public JobReport act(String name, JobAction action) {
    return client.call(Verb.POST, JOBS.child(name, action.word())).as(JobReport.class);
  }

  /** Takes a completed or cancelled job off the list. */
  public void forget(String name) {
    client.call(Verb.DELETE, JOBS.child(name));
  }

  /** Polls a job until it stops running or a report of it passes the test. */
  public JobReport await(String name, Predicate<JobReport> enough) throws InterruptedException {
    for (long wait = 2; ; wait = Math.min(2 * wait, LONGEST_POLL_MILLIS)) {
      JobReport job = read(name);
      if (!job.state().isRunning() || enough.test(job)) {
        return job;
      }
      Thread.sleep(wait);
    }
  }

  /** Polls a job until it stops running. */
  public JobReport awaitEnd(String name) throws InterruptedException {
    return await(name, job -> false);
  }
}
