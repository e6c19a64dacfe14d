package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** A container under mixed load, with an online copy and a secondary index that follow it. */
final class Shop {
  static final String SOURCE = "source";
  static final List<String> CONTAINERS = List.of(SOURCE, "copy", "index");

  private static final int WRITERS = 6;

  private final List<ModelWriter> writers = new ArrayList<>();
  private final Upheaval upheaval;
  private final List<Future<?>> loops = new ArrayList<>();

  /** The items as the feed of all versions and deletes has described them, up to the token. */
  private final Map<String, JsonObject> replica = new HashMap<>();

  private String token = "0";
  private String indexJob;

  Shop(SplittableRandom random) {
    upheaval = new Upheaval(random.split());
    for (int number = 0; number < WRITERS; number++) {
      writers.add(new ModelWriter(number, random.split()));
    }
  }

  void open(OrreryClient client) {
    String unique = "{'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/key','/unique']}]}}";
    ContainerClient source = Data.create(client, SOURCE, "/key", unique);
    for (int i = 0; i < 15; i++) {
      writers.forEach(writer -> writer.write(source));
    }
    var jobs = new JobClient(client);
    jobs.copy(
        new CopyRequest("copy", "db/source", "db/copy", List.of("/group"), null, true, false));
    var index = new ContainerName("db", "index");
    indexJob =
        jobs.createIndex(index, SOURCE, Data.key("/group,/key"), "SELECT * FROM c", new Headers())
            .name();
  }

  /** Runs the load around some event, which must make the server refuse or drop every request. */
  void loadUntil(OrreryClient client, Callable<?> event) throws Exception {
    ContainerClient source = Data.container(client, SOURCE);
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      loops.clear();
      for (ModelWriter writer : writers) {
        loops.add(threads.submit(() -> untilCutOff(() -> writer.write(source))));
      }
      loops.add(threads.submit(() -> untilCutOff(() -> upheaval.step(client))));
      event.call();
      for (Future<?> loop : loops) {
        loop.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private interface Step {
    void run() throws InterruptedException;
  }

  private static String untilCutOff(Step step) throws InterruptedException {
    try {
      while (true) {
        step.run();
      }
    } catch (ClientException e) {
      if (e.reply().isPresent()) {
        throw e;
      }
      return e.getMessage();
    }
  }

  /** Checks the items against what was acknowledged, and all that is derived against the items. */
  void check(OrreryClient client) throws InterruptedException {
    ContainerClient source = Data.container(client, SOURCE);
    List<JsonObject> items = Data.items(source);
    writers.forEach(writer -> writer.check(items));
    upheaval.check(client);
    checkFeeds(source, items);
    checkQuery(source, items);

    var jobs = new JobClient(client);
    for (String name : List.of("copy", indexJob)) {
      JobReport job = jobs.await(name, now -> now.caughtUp() && now.state() == State.FOLLOWING);
      assertThat(job.error()).isNull();
      assertThat(job.progress().copied()).isEqualTo(items.size());
    }
    assertSame("the copy", Data.items(Data.container(client, "copy")), items);
    List<JsonObject> indexed =
        Data.items(Data.container(client, "index")).stream()
            .map(item -> item.toBuilder().put("id", item.get("_id")).remove("_id").build())
            .toList();
    assertSame("the secondary index", indexed, items);
    checkQuery(source, items); // By now the search index has been opened.
  }

  private static void checkQuery(ContainerClient source, List<JsonObject> items) {
    assertSame(
        "a query",
        Data.own(source.query("SELECT * FROM c WHERE c['group'] < 7", new Headers()).documents()),
        items.stream().filter(item -> item.integer("group").orElseThrow() < 7).toList());
  }

  private void checkFeeds(ContainerClient source, List<JsonObject> items) {
    List<JsonObject> latest = new ArrayList<>();
    readFeed(
        source,
        "Incremental Feed",
        "0",
        row -> latest.add(SystemProperties.strip(row.toBuilder().remove("_lsn").build())));
    assertSame("the latest-version feed", latest, items);
    token = readFeed(source, "Full-Fidelity Feed", token, this::replay);
    assertSame("the all-versions feed", List.copyOf(replica.values()), items);
  }

  /** A change that is lost or repeated shows as a create of what exists, or the reverse. */
  private void replay(JsonObject change) {
    JsonObject metadata = change.object("metadata").orElseThrow();
    String type = metadata.requiredString("operationType");
    JsonObject item = change.object("current").orElse(metadata);
    String id = item.requiredString("id");
    JsonObject former =
        type.equals("delete") ? replica.remove(id) : replica.put(id, SystemProperties.strip(item));
    assertThat(former == null)
        .as("%s is new before a %s", id, type)
        .isEqualTo(type.equals("create"));
  }

  private static String readFeed(
      ContainerClient source, String mode, String from, Consumer<JsonObject> rows) {
    Headers headers =
        new Headers()
            .set(Header.INCREMENTAL, mode)
            .set(Header.IF_NONE_MATCH, from)
            .set(Header.MAX_ITEM_COUNT, 1000);
    Reply page =
        source.client().call(Verb.GET, source.name().path().child("docs"), headers, new byte[0]);
    String next = page.headers().get(Header.ETAG).orElseThrow();
    if (page.status() == 304) {
      return next;
    }
    page.json().objects("Documents").forEach(rows);
    return readFeed(source, mode, next, rows);
  }

  private static void assertSame(String what, List<JsonObject> found, List<JsonObject> items) {
    Comparator<JsonObject> byId = Comparator.comparing(item -> item.requiredString("id"));
    assertThat(found.stream().sorted(byId).toList())
        .as(what)
        .isEqualTo(items.stream().sorted(byId).toList());
  }

  /** Whether some part of the load has ended, which before a kill means that it has failed. */
  boolean hasStopped() {
    return loops.stream().anyMatch(Future::isDone);
  }

  long requests() {
    return writers.stream().mapToLong(ModelWriter::requests).sum();
  }

  String upheaval() {
    return upheaval.doing();
  }
}
