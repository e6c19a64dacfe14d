package io.orrery.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.auth.Authorizer;
import io.orrery.api.auth.Credentials;
import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.client.ContainerClient;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.metering.Meter;
import io.orrery.jobs.Jobs;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.script.Scripts;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tries every credential on every route that the server has, with each header that changes a
 * route's meaning. What a row of the table does not list must be refused.
 */
class AccessTableTest {
  private static final AccountKey READ_ONLY = AccountKey.parse("cmVhZC1vbmx5");
  private static final AccountKey SECONDARY = AccountKey.parse("c2Vjb25kYXJ5");
  private static final ManualClock CLOCK = new ManualClock();
  private static final Request.Origin ORIGIN = new Request.Origin(false, "localhost");

  private static final Map<String, Headers> VARIANTS =
      Map.of(
          "", new Headers(),
          " query",
              new Headers()
                  .set(Header.IS_QUERY, "true")
                  .set(Header.IS_UPSERT, "true")
                  .set(Header.IS_BATCH, "true"),
          " plan", new Headers().set(Header.IS_QUERY_PLAN, "true"),
          " statistics", new Headers().set(Header.POPULATE_PARTITION_STATISTICS, "true"));

  /** Requests are written "VERB shape variant key", with C for the permission's own container. */
  private static final String ROUTING =
      "GET /( .*)?|GET C(/pkranges(/\\*)?)?( query| plan)? \\w+|POST C/pkranges query .*|POST C/docs plan .*";

  private static TestServer server;
  private static Authorizer authorizer;
  private static Api api;
  private static ContainerClient own;
  private static ContainerClient other;

  /** A key, or a permission's mode, its resource within the container, and its partition key. */
  record Row(String credential, String allowed, boolean mayWrite) {
    @Override
    public String toString() {
      return credential;
    }
  }

  static Stream<Row> table() {
    String reads = "GET C.*|POST C[^ ]*[a-z] query .*";
    String mine = "( \\w+)? mine";
    return Stream.of(
        new Row("secondary", ".*", true),
        new Row(
            "read-only",
            "(?!.* (/dbs/\\*/users/\\*/|/_orrery/backups))"
                + "(GET .*|POST (?!/_orrery)[^ ]*[a-zC] query .*|POST \\S*/docs plan .*|POST \\S*/explain .*)",
            false),
        new Row("Read - -", ROUTING + "|" + reads, false),
        new Row("All - -", ROUTING + "|\\w+ C.*", true),
        new Row(
            "Read - mine",
            ROUTING
                + "|GET C/(docs|conflicts)(/\\*)?"
                + mine
                + "|POST C/(docs|conflicts) query mine",
            false),
        new Row(
            "All - mine",
            ROUTING
                + "|\\w+ C/(docs|conflicts|operations)(/\\*)?"
                + mine
                + "|POST C/sprocs/\\*"
                + mine,
            true),
        new Row("Read /docs/a mine", ROUTING + "|GET C/docs/\\*" + mine, false),
        new Row("All /docs/a mine", ROUTING + "|\\w+ C/docs/\\*" + mine, true),
        new Row("All /docs/b mine", ROUTING, false),
        new Row("All /sprocs/a -", ROUTING + "|(GET|PUT|DELETE) C/sprocs/\\* .*", true));
  }

  @BeforeAll
  static void start() {
    server = new TestServer(ServerSettings.throwaway(), CLOCK);
    var credentials = Credentials.NONE.withKeys(List.of(SECONDARY), List.of(READ_ONLY));
    authorizer = new Authorizer(AccountKey.wellKnown(), credentials, CLOCK);
    api =
        new Api(
            server.engine(),
            new Jobs(server.engine()),
            new Scripts(server.engine()),
            authorizer,
            null,
            Runnable::run);
    own = server.newContainer("/k");
    other = server.newContainer("/k");
    server.create(own, TestServer.json("{'id':'a','k':'mine'}")).orThrow();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @MethodSource("table")
  void onlyWhatIsListedIsLetIn(Row row) {
    String token = row.credential().contains(" ") ? newToken(row.credential().split(" ", -1)) : "";
    List<Object> before = contents();
    Set<String> wrong = new TreeSet<>();
    assertThat(api.routes()).hasSizeGreaterThan(60);
    for (Router.Address route : api.routes()) {
      for (ContainerClient container : List.of(own, other)) {
        for (String variant : VARIANTS.keySet()) {
          for (String key : List.of("none", "mine", "theirs")) {
            Request request = sign(request(route, container, variant, key), row, token);
            String shape =
                container == own
                    ? route.shape().replaceFirst("^/dbs/\\*/colls/\\*", "C")
                    : route.shape();
            String text = route.verb() + " " + shape + variant + " " + key;
            if (isLetIn(request) != text.matches(row.allowed())) {
              wrong.add(text);
            } else if (!row.mayWrite()) {
              api.serve(request).join();
            }
          }
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void aTokenEndsWithItsTimeItsPermissionOrItsContainer() {
    var read = new Router.Address(Verb.GET, "/dbs/*/colls/*/docs");
    var row = new Row("Read - -", "", false);
    String token = newToken("Read", "-", "-");
    Function<String, Integer> status =
        given -> api.serve(sign(request(read, own, "", "none"), row, given)).join().status();
    assertThat(status.apply(token)).isEqualTo(200);
    assertThat(status.apply(token.replace(";e", ";f"))).isEqualTo(401);
    assertThat(status.apply("type=resource&ver=1&sig=")).isEqualTo(401);

    String newer = newToken("Read", "-", "-");
    assertThat(status.apply(token)).isEqualTo(401);
    CLOCK.advance(Duration.ofSeconds(3599));
    assertThat(status.apply(newer)).isEqualTo(200);
    CLOCK.advance(Duration.ofSeconds(1));
    assertThat(status.apply(newer)).isEqualTo(403);

    String last = newToken("Read", "-", "-");
    own.delete();
    own.create(other.key().orElseThrow(), new Headers());
    assertThat(status.apply(last)).isEqualTo(403);
  }

  private static List<Object> contents() {
    return List.of(
        own.items(new Headers()).documents(),
        server.engine().catalog().databases().stream().map(Database::state).toList(),
        server.engine().catalog().containers().stream().map(Container::state).toList());
  }

  private static String newToken(String... parts) {
    ResourcePath users = ResourcePath.of("dbs", TestServer.DATABASE, "users");
    JsonObject permission =
        TestServer.json(
            "{'id':'a','permissionMode':'%s','resource':'%s','resourcePartitionKey':%s}",
            parts[0],
            own.name().path() + parts[1].replace("-", ""),
            parts[2].equals("-") ? "null" : "[\"mine\"]");
    upsert(users, TestServer.json("{'id':'a'}"));
    return upsert(users.child("a", "permissions"), permission).requiredString("_token");
  }

  private static JsonObject upsert(ResourcePath feed, JsonObject resource) {
    Headers headers = new Headers().set(Header.IS_UPSERT, "true");
    var request = new Request(Verb.POST, feed, "", headers, Json.toBytes(resource), ORIGIN);
    return Json.parseObject(
        api.serve(sign(request, new Row("secondary", "", true), "")).join().body());
  }

  /** Its body would do for a create, a replace or a query. */
  private static Request request(
      Router.Address route, ContainerClient container, String variant, String key) {
    String path =
        route
            .shape()
            .replace("dbs/*", "dbs/" + TestServer.DATABASE)
            .replace("colls/*", "colls/" + container.name().container())
            .replace("operations/*", "operations/partitionkeydelete")
            .replace("*", "a");
    Headers headers = new Headers().setAll(VARIANTS.get(variant));
    headers.set(Header.PARTITION_KEY, key.equals("none") ? null : "[\"" + key + "\"]");
    byte[] body =
        Json.toBytes(
            TestServer.json(
                "{'id':'a','k':'%s','body':'function(){}','query':'SELECT * FROM c'}", key));
    return new Request(route.verb(), ResourcePath.parse(path), "", headers, body, ORIGIN);
  }

  private static Request sign(Request request, Row row, String token) {
    String date = HttpDate.format(CLOCK.instant());
    AccountKey key = row.credential().equals("secondary") ? SECONDARY : READ_ONLY;
    String authorization =
        token.isEmpty() ? key.authorization(request.verb(), request.path(), date) : token;
    request.headers().set(Header.MS_DATE, date).set(Header.AUTHORIZATION, authorization);
    return request;
  }

  private static boolean isLetIn(Request request) {
    try {
      authorizer.check(
          new Call(
              request, server.engine(), server.engine().metering().newMeter(Meter.Terms.EXEMPT)));
      return true;
    } catch (RequestException refusal) {
      assertThat(refusal.failure().status()).isIn(401, 403);
      return false;
    }
  }
}
