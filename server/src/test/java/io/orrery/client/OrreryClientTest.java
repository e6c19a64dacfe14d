package io.orrery.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The client against servers that misbehave; the commands' tests run it against a real one. */
class OrreryClientTest {
  private static final ResourcePath DATABASES = ResourcePath.of("dbs");

  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private ClientSettings settings;

  @BeforeEach
  void startServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.start();
    URI endpoint = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    settings = ClientSettings.of(endpoint, AccountKey.wellKnown());
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  @Test
  void anotherServerGetsNothingSignedOrWritten() {
    server.createContext("/", exchange -> answer(exchange, "Compute", 200));
    try (var client = new OrreryClient(settings)) {
      assertThatThrownBy(() -> client.createDatabase("shop", new Headers()))
          .hasMessageContaining("is not Orrery");
    }
    assertThat(received).containsExactly("GET /_orrery/health unsigned");
  }

  @Test
  void throttledRequestsAreRetriedOnlyOnRequest() {
    actAsOrrery(exchange -> answer(exchange, "Orrery/1", received.size() < 5 ? 429 : 200));
    try (var impatient = new OrreryClient(settings);
        var patient = new OrreryClient(settings.withThrottlePatience(Duration.ofMinutes(1)))) {
      assertThat(impatient.send(Verb.GET, DATABASES, new Headers()).join().status()).isEqualTo(429);
      assertThat(patient.call(Verb.GET, DATABASES).status()).isEqualTo(200);
    }
    assertThat(received).filteredOn("GET /dbs signed"::equals).hasSize(4);
  }

  @Test
  void patienceRunsOut() {
    actAsOrrery(exchange -> answer(exchange, "Orrery/1", 429));
    try (var client = new OrreryClient(settings.withThrottlePatience(Duration.ofMillis(3)))) {
      assertThatThrownBy(() -> client.call(Verb.GET, DATABASES)).hasMessageContaining("429");
    }
  }

  @Test
  void silenceEndsInATimeout() {
    server.createContext("/", exchange -> {});
    try (var client = new OrreryClient(settings.withTimeout(Duration.ofMillis(50)))) {
      assertThatThrownBy(() -> client.call(Verb.GET, DATABASES))
          .hasMessageContaining("did not answer within");
    }
  }

  @Test
  void aDroppedConnectionFailsOneRequestAndIsReplaced() {
    actAsOrrery(HttpExchange::close);
    try (var client = new OrreryClient(settings.withConnections(1))) {
      assertThatThrownBy(() -> client.call(Verb.GET, DATABASES))
          .isInstanceOf(ClientException.class);
      assertThat(client.call(Verb.GET, ResourcePath.of("other")).status()).isEqualTo(200);
    }
  }

  @Test
  void aHeaderCannotSmuggleAnother() {
    actAsOrrery(exchange -> answer(exchange, "Orrery/1", 200));
    Headers headers = new Headers().set(Header.CONTINUATION, "a\r\nx-other: b");
    try (var client = new OrreryClient(settings)) {
      assertThatThrownBy(() -> client.call(Verb.GET, DATABASES, headers, new byte[0]))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(received).doesNotContain("GET /dbs signed");
  }

  private void actAsOrrery(HttpHandler databases) {
    server.createContext("/", exchange -> answer(exchange, "Orrery/1", 200));
    server.createContext("/dbs", databases);
  }

  private void answer(HttpExchange exchange, String product, int status) throws IOException {
    boolean signed = exchange.getRequestHeaders().containsKey("authorization");
    received.add(
        "%s %s %s"
            .formatted(
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                signed ? "signed" : "unsigned"));
    exchange.getRequestBody().readAllBytes();
    exchange.getResponseHeaders().add("server", product);
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }
}
