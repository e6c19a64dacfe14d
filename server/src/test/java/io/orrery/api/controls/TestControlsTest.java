package io.orrery.api.controls;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.auth.Credentials;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.Reply;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.testing.PlainHttp;
import io.orrery.testing.TestServer;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TestControlsTest {
  private static final String KEY = "Bearer " + AccountKey.WELL_KNOWN;

  @AutoClose
  private final TestServer server =
      new TestServer(
          ServerSettings.throwaway().withCredentials(new Credentials(null, false, true)),
          Clock.systemUTC());

  @Test
  void anOrdinaryServerHasNoControlsAndTakesNoTokens() {
    try (var ordinary = new TestServer()) {
      Reply signed =
          ordinary
              .client()
              .send(Verb.POST, ResourcePath.of("_orrery", "reset"), new Headers())
              .join();
      assertThat(signed.status()).isEqualTo(403);
      assertThat(signed.errorMessage()).contains("--test-controls");
      assertThat(
              PlainHttp.send("POST", ordinary.endpoint().resolve("/_orrery/reset"), KEY, "")
                  .statusCode())
          .isEqualTo(401);

      var entra =
          PlainHttp.send(
              "GET", ordinary.endpoint().resolve("/dbs"), "type%3Daad%26ver%3D1.0%26sig%3Dx", "");
      assertThat(entra.statusCode()).isEqualTo(401);
      assertThat(entra.body()).contains("--accept-any-token");
      assertThat(ordinary.client().databases()).hasSize(1);
    }
  }

  @Test
  void theBearerTokenMustBeTheKeyAndOpensOnlyOrrerysApi() {
    assertThat(PlainHttp.send("POST", url("reset"), "Bearer other", "").statusCode())
        .isEqualTo(401);
    assertThat(PlainHttp.send("GET", server.endpoint().resolve("/dbs"), KEY, "").statusCode())
        .isEqualTo(401);
  }

  @Test
  void failuresStrikeTheirContainerInOrderAndChangeNothing() {
    ContainerClient struck = server.newContainer("/id");
    ContainerClient spared = server.newContainer("/id");
    String only = "'container':'" + struck.name() + "'";
    post("faults", "{'status':429,'count':2,'retryAfterMs':250," + only + "}");
    post("faults", "{'status':449," + only + "}");
    post("faults", "{'status':503," + only + "}");

    assertThat(server.create(spared, json("{'id':'1'}")).status()).isEqualTo(201);
    assertThat(struck.ranges()).hasSize(1);
    List<Reply> replies =
        Stream.generate(() -> server.create(struck, json("{'id':'1'}"))).limit(5).toList();
    assertThat(replies).map(Reply::status).containsExactly(429, 429, 449, 503, 201);
    assertThat(replies.get(0).retryAfter()).hasMillis(250);
  }

  @Test
  void theClockExpiresItemsButNotSignatures() {
    ContainerClient notes = server.newContainer("/id", "{'defaultTtl':86400}", new Headers());
    server.create(notes, json("{'id':'1'}"));
    server.create(notes, json("{'id':'2','ttl':-1}"));
    assertThat(post("clock", "{'advanceSeconds':90000}").body()).contains("\"aheadSeconds\":90000");
    assertThat(notes.items(new Headers()).documents()).hasSize(1);
    assertThat(server.live(notes).layout().size().items()).isEqualTo(1);
  }

  @Test
  void aResetLeavesNothingBehind() {
    ContainerName source = server.newContainer("/id").name();
    post(
        "jobs",
        "{'source':'" + source + "','destination':'db/copy','partitionKey':['/a'],'online':true}");
    post("clock", "{'advanceSeconds':1000}");
    post("faults", "{'status':503}");

    assertThat(post("reset", "").statusCode()).isEqualTo(204);
    assertThat(server.client().databases()).isEmpty();
    assertThat(get("jobs")).isEqualTo("{\"jobs\":[]}");
    assertThat(get("faults")).isEqualTo("{\"remaining\":0}");
    assertThat(get("clock")).contains("\"aheadSeconds\":0");
  }

  @Test
  void readingEverythingCountsAsAFanOut() {
    server.newContainer("/id").items(new Headers()).documents();
    assertThat(get("usage")).contains("\"requests\":1,", "\"fanOuts\":1,", "a read of all items");
  }

  @Test
  void senselessOrdersAreRefused() {
    for (String fault :
        List.of(
            "{}", "{'status':500}", "{'status':429,'count':0}", "{'status':429,'container':'c'}")) {
      assertThat(PlainHttp.send("POST", url("faults"), KEY, fault).statusCode())
          .as(fault)
          .isEqualTo(400);
    }
    for (long seconds : List.of(-1L, Long.MAX_VALUE)) {
      assertThat(
              PlainHttp.send("POST", url("clock"), KEY, "{'advanceSeconds':" + seconds + "}")
                  .statusCode())
          .isEqualTo(400);
    }
  }

  private URI url(String name) {
    return server.endpoint().resolve("/_orrery/" + name);
  }

  private String get(String name) {
    return PlainHttp.send("GET", url(name), KEY, "").body();
  }

  private HttpResponse<String> post(String name, String body) {
    HttpResponse<String> response = PlainHttp.send("POST", url(name), KEY, body);
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return response;
  }
}
