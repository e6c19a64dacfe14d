package io.orrery.jobs;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.testing.TestServer;
import java.util.Arrays;
import java.util.List;

/** What the tests of copies and indexes share. */
final class Following {
  private final TestServer server;

  Following(TestServer server) {
    this.server = server;
  }

  JobClient jobs() {
    return new JobClient(server.client());
  }

  ContainerClient beside(ContainerClient source, String suffix) {
    return container(new ContainerName(TestServer.DATABASE, source.name().container() + suffix));
  }

  ContainerClient container(ContainerName name) {
    return server.client().container(name);
  }

  String copy(ContainerClient from, ContainerClient to, String key, boolean online) {
    String source = from.name().toString();
    List<String> paths = List.of(key.split(","));
    return jobs()
        .copy(new CopyRequest(null, source, to.name().toString(), paths, null, online, false))
        .name();
  }

  String index(ContainerClient source, ContainerClient index, String key, String query) {
    var paths = Arrays.stream(key.split(",")).map(PropertyPath::parse).toList();
    String from = source.name().container();
    return jobs()
        .createIndex(index.name(), from, KeyDefinition.of(paths), query, new Headers())
        .name();
  }

  JobReport caughtUp(String job) throws InterruptedException {
    return jobs().await(job, now -> now.caughtUp() && now.state() == State.FOLLOWING);
  }

  JobReport complete(String job) throws InterruptedException {
    jobs().act(job, JobAction.COMPLETE);
    return jobs().awaitEnd(job);
  }

  void put(ContainerClient container, String... items) {
    for (String item : items) {
      server.upsert(container, TestServer.json(item)).orThrow();
    }
  }

  void delete(ContainerClient container, JsonObject item) {
    PartitionKey key = server.live(container).key().keyOf(item);
    container.deleteItem(key, item.requiredString("id"), new Headers()).join().orThrow();
  }

  /** A container's items as their authors wrote them. */
  static List<JsonObject> items(ContainerClient container) {
    return container.items(new Headers().set(Header.SKIP_BUDGET, "true")).documents().stream()
        .map(item -> SystemProperties.strip((JsonObject) item))
        .toList();
  }

  /** The items of an index of whole items, with the ids that they have in its source. */
  static List<JsonObject> indexed(ContainerClient index) {
    return items(index).stream()
        .map(item -> item.toBuilder().put("id", item.get("_id")).remove("_id").build())
        .toList();
  }
}
