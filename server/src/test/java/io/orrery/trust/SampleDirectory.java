package io.orrery.trust;

import static io.orrery.testing.TestServer.json;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.PartitionClient;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FilenameUtils;

/**
 * Writes a small data directory that uses every stored feature, for {@link OlderDataTest}. Run it
 * once for each new format, and never replace the sample of a released one:
 *
 * <pre>mvn -pl server test -Dtest=OlderDataTest -Dsample.write</pre>
 */
final class SampleDirectory {
  /** One of each kind of value that a level of a key can have. The last lacks the property. */
  static final List<String> KEY_VALUES = List.of("'text é'", "1.5", "true", "false", "null", "{}");

  static final int ORDERS = 12;

  static final ResourcePath USERS = ResourcePath.of("dbs", "db", "users");
  static final String PERMISSION =
      "{'id':'one','permissionMode':'Read','resource':'dbs/db/colls/orders/docs/0','resourcePartitionKey':[0,0]}";
  static final ResourcePath ENCRYPTION_KEYS = ResourcePath.of("dbs", "db", "clientencryptionkeys");
  static final String ENCRYPTION_KEY =
      "{'id':'main','encryptionAlgorithm':'AES','wrappedDataEncryptionKey':'AQ==','keyWrapMetadata':{'name':'vault'}}";

  private final TestServer server;
  private final ManualClock clock;

  private SampleDirectory(TestServer server, ManualClock clock) {
    this.server = server;
    this.clock = clock;
  }

  /** Small containers are given a search index too. */
  static TestServer serve(Path data, Clock clock) {
    EngineSettings engine = EngineSettings.DEFAULT.withIndex(new IndexSettings(10, true));
    return new TestServer(ServerSettings.throwaway().withData(data).withEngine(engine), clock);
  }

  /** The files are taken from a running server, so that the last writes are only in the log. */
  static void write(Path data, Path zip) throws IOException, InterruptedException {
    var clock = new ManualClock();
    try (TestServer server = serve(data, clock)) {
      new SampleDirectory(server, clock).fill();
      Files.createDirectories(zip.getParent());
      try (var out = new ZipOutputStream(Files.newOutputStream(zip));
          Stream<Path> files = Files.walk(data)) {
        for (Path file : files.filter(SampleDirectory::isData).sorted().toList()) {
          out.putNextEntry(
              new ZipEntry(FilenameUtils.separatorsToUnix(data.relativize(file).toString())));
          Files.copy(file, out);
        }
      }
    }
  }

  /** Leaves out locks, diagnostics and the private key. */
  private static boolean isData(Path file) {
    return Files.isRegularFile(file)
        && !file.getFileName().toString().matches("LOG.*|LOCK|OPTIONS.*|.*\\.(lock|pem)");
  }

  private void fill() throws InterruptedException {
    sharedThroughput();
    ContainerClient orders = orders();
    scripts(orders);
    access();
    jobs();
    server.engine().indexes().catchUp(server.live(orders));
    server.restart();

    orders = Data.container(server.client(), "orders");
    server.upsert(orders, order(0, "second")).orThrow();
    delete(orders, order(1, "first"));
    server.create(orders, json("{'id':'brief','tenant':0,'user':0,'code':-1,'ttl':60}")).orThrow();
  }

  private void sharedThroughput() {
    server.client().createDatabase("shared", new Headers().set(Header.OFFER_THROUGHPUT, 1000));
    ContainerClient keys = server.client().container(new ContainerName("shared", "keys"));
    keys.create(json("{'partitionKey':{'paths':['/k'],'kind':'Hash','version':1}}"), new Headers());
    KEY_VALUES.forEach(value -> server.create(keys, keyed(value)).orThrow());
  }

  static JsonObject keyed(String value) {
    return value.equals("{}") ? json("{'id':'x'}") : json("{'id':'x','k':" + value + "}");
  }

  static JsonObject order(int number, String note) {
    return json(
        "{'id':'%d','tenant':%d,'user':%d,'code':%d,'note':'%s'}",
        number, number % 4, number % 3, number, note);
  }

  /** Splits, a merge, shares of throughput, and history that retention has trimmed. */
  private ContainerClient orders() {
    ContainerClient orders = Data.container(server.client(), "orders");
    orders.create(
        json(
            """
            {'partitionKey':{'paths':['/tenant','/user'],'kind':'MultiHash','version':2},
             'defaultTtl':-1,
             'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/code']}]},
             'changeFeedPolicy':{'retentionDuration':5},
             'computedProperties':[{'name':'twice','query':'SELECT VALUE 2 * c.code FROM c'}],
             'indexingPolicy':{'includedPaths':[{'path':'/*'}],'excludedPaths':[{'path':'/note/?'}]}}
            """),
        new Headers()
            .set(Header.OFFER_AUTOSCALE, "{\"maxThroughput\":8000}")
            .set(Header.STORAGE_SCALE, 1000)
            .set(Header.LOAD_SCALE, 2));
    var partitions = new PartitionClient(orders);
    IntStream.range(0, ORDERS).forEach(n -> server.create(orders, order(n, "trimmed")).orThrow());
    IntStream.range(0, ORDERS).forEach(n -> server.upsert(orders, order(n, "first")).orThrow());
    partitions.split(0);
    partitions.merge(1, false);
    partitions.split(3);
    partitions.redistribute(Map.of(4, 5000));
    clock.advance(Duration.ofMinutes(10));
    server.engine().housekeeper().sweep();
    return orders;
  }

  private void scripts(ContainerClient orders) {
    Map.of(
            "sprocs",
                "{'id':'greet','body':'function () { getContext().getResponse().setBody(42); }'}",
            "udfs", "{'id':'half','body':'function (n) { return n / 2; }'}",
            "triggers",
                "{'id':'nothing','body':'function () {}','triggerType':'Pre','triggerOperation':'All'}")
        .forEach((feed, script) -> create(orders.name().path().child(feed), script));
  }

  private void access() {
    create(USERS, "{'id':'ann'}");
    create(USERS.child("ann", "permissions"), PERMISSION);
    create(ENCRYPTION_KEYS, ENCRYPTION_KEY);
  }

  private void create(ResourcePath feed, String resource) {
    server.client().createIfAbsent(feed, json(resource), new Headers());
  }

  /** One that has ended, and two that are paused before the last writes. */
  private void jobs() throws InterruptedException {
    var jobs = new JobClient(server.client());
    jobs.copy(new CopyRequest("done", "shared/keys", "db/keys", null, null, false, true));
    jobs.awaitEnd("done");
    jobs.copy(
        new CopyRequest("online", "db/orders", "db/copy", List.of("/note"), null, true, true));
    var index = new ContainerName("db", "index");
    jobs.createIndex(
        index, "orders", Data.key("/note"), "SELECT c.id, c.note FROM c", new Headers());
    for (String name : List.of("online", "index-3")) {
      jobs.await(name, job -> job.state() == JobReport.State.FOLLOWING);
      jobs.act(name, JobAction.PAUSE);
    }
  }

  private void delete(ContainerClient container, JsonObject item) {
    PartitionKey key = server.live(container).key().keyOf(item);
    container.deleteItem(key, item.requiredString("id"), new Headers()).join().orThrow();
  }
}
