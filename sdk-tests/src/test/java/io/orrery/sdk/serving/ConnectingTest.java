package io.orrery.sdk.serving;

import static io.orrery.sdk.harness.Sdk.json;
import static io.orrery.sdk.harness.Sdk.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.ConsistencyLevel;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosClient;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosItemResponse;
import com.azure.cosmos.models.CosmosQueryRequestOptions;
import com.azure.cosmos.models.PartitionKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.orrery.sdk.harness.Mode;
import io.orrery.sdk.harness.Orrery;
import io.orrery.sdk.harness.Sdk;
import io.orrery.sdk.harness.SdkTest;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

class ConnectingTest {

  @Test
  void aClientWithOnlyAnEndpointAndAKeyWorksInDirectMode() {
    Sdk sdk = Orrery.shared().sdk(Mode.GATEWAY);
    CosmosContainer container = sdk.newContainer("/id");
    String endpoint = "https://localhost:" + sdk.server().endpoint().getPort();

    try (CosmosClient client =
        new CosmosClientBuilder().endpoint(endpoint).key(Orrery.KEY).buildClient()) {
      CosmosItemResponse<ObjectNode> created =
          sdk.through(client, container).createItem(json("{'id':'a'}"));
      // In a cluster, the partition may be on another node.
      assertThat(created.getDiagnostics().toString())
          .contains(Orrery.isCluster() ? "rntbd://" : endpoint.replace("https", "rntbd"));
    }
  }

  @SdkTest
  void everyConsistencyLevelReadsTheLatestWrite(Sdk sdk) {
    CosmosContainer container = sdk.newContainer("/id", 20_000);
    var key = new PartitionKey("a");
    for (ConsistencyLevel level : ConsistencyLevel.values()) {
      var options = new CosmosItemRequestOptions().setConsistencyLevel(level);
      refused(404, () -> container.readItem("a", key, options, ObjectNode.class));
      container.createItem(json("{'id':'a','level':'%s'}", level));

      CosmosItemResponse<ObjectNode> read = container.readItem("a", key, options, ObjectNode.class);
      boolean readsTwoReplicas =
          level == ConsistencyLevel.STRONG || level == ConsistencyLevel.BOUNDED_STALENESS;
      assertThat(read.getRequestCharge()).as("%s", level).isEqualTo(readsTwoReplicas ? 2 : 1);
      var queryOptions = new CosmosQueryRequestOptions().setConsistencyLevel(level);
      assertThat(container.queryItems("SELECT VALUE c.level FROM c", queryOptions, String.class))
          .containsExactly(level.toString());
      container.deleteItem("a", key, null);
    }
  }

  @SdkTest
  void concurrentRequestsEachGetTheirOwnAnswer(Sdk sdk) {
    CosmosAsyncContainer container = sdk.async(sdk.newContainer("/id"));
    List<String> ids = IntStream.range(0, 200).mapToObj(i -> "i" + i).toList();

    Flux<String> answered =
        Flux.fromIterable(ids)
            .flatMapSequential(id -> container.createItem(json("{'id':'%s'}", id)), 32)
            .map(created -> created.getItem().get("id").asText())
            .flatMapSequential(
                id -> container.readItem(id, new PartitionKey(id), ObjectNode.class), 32)
            .map(read -> read.getItem().get("id").asText());

    assertThat(answered.collectList().block()).isEqualTo(ids);
  }

  @Test
  void theAccountAndAddressesFollowTheHostHeader() throws IOException {
    Orrery server = Orrery.shared();

    assertThat(viaHost(server, "/", "", "db.internal:49152"))
        .contains("\"http://db.internal:49152/\"");
    assertThat(viaHost(server, "/addresses?$resolveFor=dbs", "/dbs", "[::1]"))
        .contains("rntbd://[::1]:80/");
  }

  /** The JDK's HTTP client will not send a Host header of the caller's. */
  private static String viaHost(Orrery server, String target, String signedAs, String host)
      throws IOException {
    var signed =
        server
            .request("GET", signedAs.isEmpty() ? "/" : signedAs)
            .ok()
            .response()
            .request()
            .headers();
    var request =
        new StringBuilder(
            "GET " + target + " HTTP/1.1\r\nconnection: close\r\nhost: " + host + "\r\n");
    signed.map().forEach((name, values) -> request.append(name + ": " + values.get(0) + "\r\n"));
    try (var socket = new Socket("127.0.0.1", server.endpoint().getPort())) {
      socket.getOutputStream().write((request + "\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
