package io.orrery.api.resources;

import static io.orrery.model.protocol.Verb.DELETE;
import static io.orrery.model.protocol.Verb.GET;
import static io.orrery.model.protocol.Verb.POST;
import static io.orrery.model.protocol.Verb.PUT;
import static io.orrery.testing.TestServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.testing.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of the protocol that SDKs hide, or check before the server can. */
class ResourceRulesTest {
  private static final TestServer SERVER = new TestServer();

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void everyResourceAnswersAtItsSelfLink() {
    ContainerClient container = SERVER.newContainer("/port");
    JsonObject item = SERVER.create(container, json("{'id':'a','port':'genoa'}")).json();
    String self = container.definition().requiredString("_self");
    List<JsonObject> resources =
        List.of(
            item,
            container.definition(),
            send(GET, "dbs/db", new Headers(), "").json(),
            send(GET, "offers", new Headers(), "").json().objects("Offers").get(0),
            send(GET, self + "pkranges", new Headers(), "")
                .json()
                .objects("PartitionKeyRanges")
                .get(0));

    for (JsonObject resource : resources) {
      Reply read = send(GET, resource.requiredString("_self"), genoa(), "");
      assertThat(read.json()).isEqualTo(resource);
      assertThat(read.headers().get(Header.ETAG)).isEqualTo(resource.string("_etag"));
    }
  }

  @Test
  void itemsAreWrittenByRid() {
    String self = SERVER.newContainer("/port").definition().requiredString("_self");
    JsonObject created = send(POST, self + "docs", genoa(), "{'id':'a','port':'genoa'}").json();
    String item = created.requiredString("_self");

    Reply replaced = send(PUT, item, genoa(), "{'id':'a','port':'genoa','n':2}");
    assertThat(replaced.json().get("_rid")).isEqualTo(created.get("_rid"));
    assertStatus(send(GET, item, key("['bari']"), ""), 404, 0);
    assertStatus(send(DELETE, item, genoa(), ""), 204, 0);
    assertStatus(send(GET, item, genoa(), ""), 404, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "dbs/none, 0",
    "dbs/none/colls, 1003",
    "dbs/none/colls/c, 1003",
    "dbs/db/colls/none, 0",
    "dbs/db/colls/none/docs/a, 1003",
    "dbs/db/colls/none/pkranges, 1003",
    "offers/none, 0"
  })
  void aMissingOwnerHasItsOwnSubstatus(String path, int substatus) {
    assertStatus(send(GET, path, genoa(), ""), 404, substatus);
  }

  static Stream<String> badNames() {
    return Stream.of(
        "''",
        "'a/b'",
        "'a\\\\b'",
        "'a?'",
        "'a#'",
        "'a '",
        "7",
        "null",
        "'" + "n".repeat(256) + "'");
  }

  @ParameterizedTest
  @MethodSource("badNames")
  void badNamesAreRefused(String id) {
    assertStatus(send(POST, "dbs", new Headers(), "{'id':" + id + "}"), 400, 0);
    String container = "{'id':" + id + ",'partitionKey':{'paths':['/a']}}";
    assertStatus(send(POST, "dbs/db/colls", new Headers(), container), 400, 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'/a'",
        "{'paths':[]}",
        "{'paths':['a']}",
        "{'paths':['/']}",
        "{'paths':['/a/']}",
        "{'paths':['/a/*']}",
        "{'paths':['/a','/b']}",
        "{'paths':['/a','/a'],'kind':'MultiHash'}",
        "{'paths':['/a','/b'],'kind':'MultiHash','version':1}",
        "{'paths':['/a','/b','/c','/d'],'kind':'MultiHash'}",
        "{'paths':['/a'],'kind':'Range'}",
        "{'paths':['/a'],'version':3}",
        "{'paths':['/_ts']}"
      })
  void badKeyDefinitionsAreRefused(String key) {
    String container = "{'id':'bad','partitionKey':" + key + "}";
    assertStatus(send(POST, "dbs/db/colls", new Headers(), container), 400, 0);
  }

  static Stream<String> badItems() {
    String deep = "[".repeat(129) + "]".repeat(129);
    return Stream.concat(
        Stream.of("", "[]", "{'id':", "{'port':'genoa'}", "{'id':'a','port':'genoa'} {}"),
        Stream.of(
                "1",
                "null",
                "''",
                "'a/b'",
                "'a\\\\b'",
                "'" + "é".repeat(512) + "'",
                "'a','x':" + deep)
            .map(id -> "{'port':'genoa','id':" + id + "}"));
  }

  @ParameterizedTest
  @MethodSource("badItems")
  void badItemsAreRefusedAndNotStored(String item) {
    ContainerClient container = SERVER.newContainer("/port");
    assertStatus(send(POST, path(container) + "/docs", genoa(), item), 400, 0);
    assertThat(SERVER.live(container).layout().size().items()).isZero();
  }

  @Test
  void anItemAtEveryLimitIsStored() {
    String docs = path(SERVER.newContainer("/port")) + "/docs";
    String head =
        "{'id':'%s','port':'genoa','deep':%s,'fill':'"
            .formatted("i".repeat(1023), "[".repeat(128) + "]".repeat(128));
    String largest = head + "x".repeat(2 * 1024 * 1024 - head.length() - 2);

    assertStatus(send(POST, docs, genoa(), largest + "x'}"), 413, 0);
    Reply created = send(POST, docs, genoa(), largest + "'}");
    assertStatus(created, 201, 0);
    Headers upsert = genoa().set(Header.IS_UPSERT, "true");
    assertStatus(send(POST, docs, upsert, created.text()), 200, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"\"\"|1001", "[]|1001", "['genoa','more']|1001", "genoa|0", "[['genoa']]|0"})
  void aPointOperationNeedsOneWholeKey(String header, int substatus) {
    String item = path(SERVER.newContainer("/port")) + "/docs/a";
    assertStatus(send(GET, item, key(header), ""), 400, substatus);
  }

  @Test
  void databasesAndContainersHonourPreconditions() {
    send(POST, "dbs", new Headers(), "{'id':'conditional'}").orThrow();
    for (String path : List.of(path(SERVER.newContainer("/port")), "dbs/conditional")) {
      String etag = send(GET, path, new Headers(), "").json().requiredString("_etag");
      assertStatus(send(GET, path, new Headers().set(Header.IF_NONE_MATCH, etag), ""), 304, 0);
      assertStatus(send(DELETE, path, new Headers().set(Header.IF_MATCH, "\"old\""), ""), 412, 0);
      assertStatus(send(DELETE, path, new Headers().set(Header.IF_MATCH, etag), ""), 204, 0);
    }
  }

  @Test
  void everyScopeHeaderNarrowsAFeed() {
    Headers throughput = new Headers().set(Header.OFFER_THROUGHPUT, 30_000);
    ContainerClient container = SERVER.newContainer("/port", "{}", throughput);
    for (int i = 0; i < 30; i++) {
      SERVER.create(container, json("{'id':'i%d','port':'p%d'}", i, i)).orThrow();
    }
    String rid = container.definition().requiredString("_rid");
    List<String> all = new ArrayList<>();
    for (JsonObject range :
        send(GET, path(container) + "/pkranges", new Headers(), "")
            .json()
            .objects("PartitionKeyRanges")) {
      String id = range.requiredString("id");
      List<String> byId = ids(container, new Headers().set(Header.RANGE_ID, id));
      Headers bounds =
          new Headers()
              .set(Header.START_HASH, range.requiredString("minInclusive"))
              .set(Header.END_HASH, range.requiredString("maxExclusive"));
      assertThat(byId).isNotEmpty().isEqualTo(ids(container, bounds));
      assertThat(ids(container, new Headers().set(Header.RANGE_ID, rid + "," + id)))
          .isEqualTo(byId);
      assertThat(ids(container, key("['p7']").set(Header.RANGE_ID, id)))
          .isEqualTo(byId.contains("i7") ? List.of("i7") : List.of());
      all.addAll(byId);
    }
    assertThat(all).hasSize(30).doesNotHaveDuplicates();

    String docs = path(container) + "/docs";
    assertStatus(send(GET, docs, new Headers().set(Header.RANGE_ID, "9"), ""), 410, 1002);
    assertStatus(send(GET, docs, new Headers().set(Header.RANGE_ID, "old,0"), ""), 410, 1000);
  }

  @Test
  void theRangeFeedEndsInA304ThatCarriesItsEtag() {
    String ranges = path(SERVER.newContainer("/port")) + "/pkranges";
    String etag = send(GET, ranges, new Headers(), "").headers().get(Header.ETAG).orElseThrow();

    Reply end = send(GET, ranges, new Headers().set(Header.IF_NONE_MATCH, etag), "");
    assertStatus(end, 304, 0);
    assertThat(end.headers().get(Header.ETAG)).contains(etag);
  }

  private static List<String> ids(ContainerClient container, Headers scope) {
    return send(GET, path(container) + "/docs", scope, "")
        .orThrow()
        .json()
        .objects("Documents")
        .stream()
        .map(item -> item.requiredString("id"))
        .toList();
  }

  private static String path(ContainerClient container) {
    return "dbs/db/colls/" + container.name().container();
  }

  private static Headers genoa() {
    return key("['genoa']");
  }

  private static Headers key(String json) {
    return new Headers().set(Header.PARTITION_KEY, json.replace('\'', '"'));
  }

  private static Reply send(Verb verb, String path, Headers headers, String body) {
    byte[] bytes = body.replace('\'', '"').getBytes(UTF_8);
    return SERVER.client().send(verb, ResourcePath.parse(path), headers, bytes).join();
  }

  private static void assertStatus(Reply reply, int status, int substatus) {
    assertThat(reply.status() + "/" + reply.substatus())
        .as(reply::toString)
        .isEqualTo(status + "/" + substatus);
  }
}
