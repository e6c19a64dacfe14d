package io.orrery.engine;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.PartitionClient;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
  @TempDir Path data;

  @Test
  void everyResourceReadsBackAsItWas() {
    try (TestServer server = durableServer()) {
      server.client().createDatabase("shared", new Headers().set(Header.OFFER_THROUGHPUT, 20_000));
      Headers autoscale = new Headers().set(Header.OFFER_AUTOSCALE, "{\"maxThroughput\":30000}");
      ContainerClient container = server.newContainer("/a,/b", "{'defaultTtl':-1}", autoscale);
      for (int i = 0; i < 30; i++) {
        server.create(container, json("{'id':'i%d','a':%d,'b':null}", i, i % 7)).orThrow();
      }
      new PartitionClient(container).split(1);
      server.newContainer("/gone").delete();
      String name = container.name().container();
      List<String> before = everything(server.client(), name);

      server.restart();

      assertThat(everything(server.client(), name)).isEqualTo(before);
    }
  }

  @Test
  void noRidIsGivenTwice() {
    try (TestServer server = durableServer()) {
      ContainerClient container = server.newContainer("/id");
      JsonObject item = json("{'id':'a'}");
      String itemRid = server.create(container, item).json().requiredString("_rid");
      container.deleteItem(PartitionKey.parse("[\"a\"]"), "a", new Headers()).join().orThrow();
      ContainerClient newest = server.newContainer("/id");
      String containerRid = newest.definition().requiredString("_rid");
      newest.delete();

      server.restart();

      ContainerClient again = server.client().container(container.name());
      assertThat(server.create(again, item).json().requiredString("_rid")).isNotEqualTo(itemRid);
      assertThat(server.newContainer("/id").definition().requiredString("_rid"))
          .isNotEqualTo(containerRid);
    }
  }

  private TestServer durableServer() {
    return new TestServer(ServerSettings.throwaway().withData(data), Clock.systemUTC());
  }

  private static List<String> everything(OrreryClient client, String container) {
    String containers = "dbs/" + TestServer.DATABASE + "/colls/";
    return Stream.of(
            "dbs",
            "offers",
            containers,
            containers + container + "/pkranges",
            containers + container + "/docs")
        .map(feed -> client.call(Verb.GET, ResourcePath.parse(feed)).text())
        .toList();
  }
}
