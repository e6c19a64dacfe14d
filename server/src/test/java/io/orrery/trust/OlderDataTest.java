package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static io.orrery.trust.SampleDirectory.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.KeyRange;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Scale;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Throughput;
import io.orrery.store.DataDirectory;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The committed data directory of each format opens whole, and goes on working. */
@Timeout(60)
class OlderDataTest {
  private static final Path SAMPLES = Path.of("src/test/resources/data-directories");

  private static final String TOKEN = Integer.toString(2 * SampleDirectory.ORDERS);

  private final ManualClock clock = new ManualClock();

  static IntStream formats() {
    return IntStream.rangeClosed(1, DataDirectory.FORMAT_VERSION);
  }

  @ParameterizedTest(name = "format {0}")
  @MethodSource("formats")
  void opensWhole(int format, @TempDir Path folder) throws Exception {
    Path zip = SAMPLES.resolve("format-" + format + ".zip");
    if (System.getProperty("sample.write") != null && Files.notExists(zip)) {
      SampleDirectory.write(folder.resolve("new"), zip);
    }
    Path data = folder.resolve("data");
    try (var archive = FileSystems.newFileSystem(zip)) {
      PathUtils.copyDirectory(archive.getPath("/"), data);
    }
    clock.advance(Duration.ofMinutes(10));
    try (TestServer server = SampleDirectory.serve(data, clock)) {
      ContainerClient orders = Data.container(server.client(), "orders");
      checkKeys(server);
      checkLayout(server, orders);
      checkHistory(orders);
      checkItems(server, orders);
      checkScripts(orders);
      checkAccess(server.client());
      checkJobs(server.client(), orders);
    }
    assertThat(Data.run(0, "verify", "--data", data)).contains("5 containers and 2 databases");
  }

  private static void checkKeys(TestServer server) {
    ContainerClient keys = server.client().container(new ContainerName("shared", "keys"));
    for (String value : SampleDirectory.KEY_VALUES) {
      PartitionKey key = PartitionKey.parse("[" + value.replace('\'', '"') + "]");
      JsonObject item = keys.readItem(key, "x", new Headers()).join().orThrow().json();
      assertThat(SystemProperties.strip(item)).isEqualTo(SampleDirectory.keyed(value));
    }
    assertThat(keys.offer()).isEmpty();
    assertThat(server.live(keys).effectiveOffer().throughput().ru()).isEqualTo(1000);
  }

  private static void checkLayout(TestServer server, ContainerClient orders) {
    assertThat(orders.ranges()).extracting(KeyRange::id).containsExactly("4", "5");
    ContainerState state = server.live(orders).state();
    assertThat(state.scale()).isEqualTo(new Scale(1000, 2));
    assertThat(state.offer().throughput())
        .isEqualTo(Throughput.initial(Throughput.Mode.AUTOSCALE, 8000));
    assertThat(state.ranges().budgetOf(state.ranges().ranges().get(0), 8000)).isEqualTo(5000);
  }

  /** A token from before the last three writes still works, and one from the start is too old. */
  private static void checkHistory(ContainerClient orders) {
    ResourcePath items = orders.name().path().child("docs");
    Headers feed = new Headers().set(Header.INCREMENTAL, "Full-Fidelity Feed");
    assertThat(
            orders
                .client()
                .send(Verb.GET, items, feed.set(Header.IF_NONE_MATCH, "0"))
                .join()
                .errorMessage())
        .contains("older than the retention");
    Reply changes =
        orders.client().send(Verb.GET, items, feed.set(Header.IF_NONE_MATCH, TOKEN)).join();
    assertThat(changes.orThrow().json().objects("Documents"))
        .map(change -> change.object("metadata").orElseThrow().requiredString("operationType"))
        .containsExactlyInAnyOrder("replace", "delete", "create");
  }

  private void checkItems(TestServer server, ContainerClient orders) {
    assertThat(Data.items(orders)).hasSize(SampleDirectory.ORDERS);
    clock.advance(Duration.ofMinutes(1));
    server.engine().housekeeper().sweep();
    List<JsonObject> expected = new ArrayList<>(List.of(order(0, "second")));
    IntStream.range(2, SampleDirectory.ORDERS).forEach(n -> expected.add(order(n, "first")));
    assertThat(Data.items(orders)).containsExactlyInAnyOrderElementsOf(expected);

    JsonObject sameCode = order(2, "new").toBuilder().put("id", "other").build();
    assertThat(server.create(orders, sameCode).status()).isEqualTo(409);
    server.engine().indexes().catchUp(server.live(orders));
    assertThat(
            orders
                .query("SELECT VALUE udf.half(c.twice) FROM c WHERE c.code < 3", new Headers())
                .documents())
        .containsExactlyInAnyOrder(JsonNumber.of(0), JsonNumber.of(2));
  }

  private static void checkScripts(ContainerClient orders) {
    ResourcePath path = orders.name().path();
    Headers key = ContainerClient.scopedTo(PartitionKey.parse("[0,0]"));
    assertThat(
            orders
                .client()
                .call(Verb.POST, path.child("sprocs", "greet"), key, "[]".getBytes(UTF_8))
                .text())
        .isEqualTo("42");
    assertThat(orders.client().find(path.child("triggers", "nothing"), new Headers())).isPresent();
  }

  private static void checkAccess(OrreryClient client) {
    Map.of(
            SampleDirectory.USERS.child("ann", "permissions", "one"), SampleDirectory.PERMISSION,
            SampleDirectory.ENCRYPTION_KEYS.child("main"), SampleDirectory.ENCRYPTION_KEY)
        .forEach(
            (path, expected) -> {
              JsonObject stored = SystemProperties.strip(client.call(Verb.GET, path).json());
              assertThat(stored.toBuilder().remove("_token").build()).isEqualTo(json(expected));
            });
  }

  private static void checkJobs(OrreryClient client, ContainerClient orders)
      throws InterruptedException {
    var jobs = new JobClient(client);
    assertThat(jobs.read("done").check()).isEqualTo(new JobReport.Check(6, 6, false));
    assertThat(jobs.read("online").state()).isEqualTo(JobReport.State.PAUSED);

    jobs.act("online", JobAction.COMPLETE);
    assertThat(jobs.awaitEnd("online").check()).isEqualTo(new JobReport.Check(11, 11, false));
    assertThat(Data.items(Data.container(client, "copy")))
        .containsExactlyInAnyOrderElementsOf(Data.items(orders));

    jobs.act("index-3", JobAction.RESUME);
    jobs.await("index-3", JobReport::caughtUp);
    assertThat(Data.items(Data.container(client, "index")))
        .hasSize(11)
        .anyMatch(
            item ->
                item.toBuilder().remove("id").build().equals(json("{'_id':'0','note':'second'}")));
  }
}
