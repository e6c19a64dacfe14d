package io.orrery.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.cli.Main;
import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.KeyRange;
import io.orrery.client.OrreryClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.engine.audit.Audit;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.store.RocksStore;
import io.orrery.store.Store;
import io.orrery.testing.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/** Ways to make, read and check the data of these tests. */
public final class Data {
  private Data() {}

  /** Creates {@code db/NAME}, with more of its definition. */
  static ContainerClient create(OrreryClient client, String name, String key, String more) {
    client.createDatabase("db", new Headers());
    ContainerClient container = container(client, name);
    JsonObject definition =
        TestServer.json(more).toBuilder().put("partitionKey", key(key).toJson()).build();
    container.create(definition, new Headers());
    return container;
  }

  static KeyDefinition key(String paths) {
    return KeyDefinition.of(Arrays.stream(paths.split(",")).map(PropertyPath::parse).toList());
  }

  static ContainerClient container(OrreryClient client, String name) {
    return client.container(new ContainerName("db", name));
  }

  /** Every item, as its author wrote it. */
  static List<JsonObject> items(ContainerClient container) {
    return own(container.items(new Headers().set(Header.MAX_ITEM_COUNT, 1000)).documents());
  }

  static List<JsonObject> own(List<JsonValue> items) {
    return items.stream().map(item -> SystemProperties.strip((JsonObject) item)).toList();
  }

  /** Sends a transactional batch. */
  static Reply batch(ContainerClient container, PartitionKey key, List<JsonObject> operations) {
    Headers headers = ContainerClient.scopedTo(key).set(Header.IS_BATCH, "true");
    byte[] body = Json.toBytes(JsonArray.copyOf(operations));
    ResourcePath path = container.name().path().child("docs");
    return OrreryClient.await(container.client().send(Verb.POST, path, headers, body));
  }

  /** Splits one of a container's ranges, or merges them if there are many. */
  static void reshape(ContainerClient container, SplittableRandom random) {
    List<KeyRange> ranges = container.ranges();
    var partitions = new PartitionClient(container);
    if (ranges.size() > 2 + random.nextInt(6)) {
      partitions.merge(1 + random.nextInt(2), false);
      return;
    }
    try {
      partitions.split(Integer.parseInt(ranges.get(random.nextInt(ranges.size())).id()));
    } catch (ClientException e) {
      if (!e.hasStatus(400)) {
        throw e;
      }
      partitions.merge(1, false); // The range was too narrow to split.
    }
  }

  /** Text that does not compress. */
  static String noise(SplittableRandom random, int bytes) {
    byte[] raw = new byte[bytes * 3 / 4];
    random.nextBytes(raw);
    return Base64.getEncoder().encodeToString(raw);
  }

  static Audit audit(Path data) {
    try (Store store = RocksStore.openReadOnly(data.resolve("store"))) {
      return Audit.of(store);
    }
  }

  /** Runs a command, checks its exit code, and returns what it printed on both streams. */
  static String run(int exitCode, Object... words) {
    var text = new StringWriter();
    var both = new PrintWriter(text);
    String[] arguments = Arrays.stream(words).map(String::valueOf).toArray(String[]::new);
    assertThat(Main.run(both, both, arguments)).as(text::toString).isEqualTo(exitCode);
    return text.toString();
  }

  public static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Waits for something that happens in the background. The test's timeout ends a vain wait. */
  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }
}
