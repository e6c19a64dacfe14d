package io.orrery.engine.query;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.client.Pages;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.server.ServerSettings;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(ServerSettings.throwaway().withData(data), Clock.systemUTC());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static ContainerClient filled(TestServer on, int items) {
    ContainerClient container = on.newContainer("/k");
    IntStream.range(0, items)
        .forEach(
            i -> on.create(container, json("{'id':'i%d','k':%d,'n':%d}", i, i, i % 10)).orThrow());
    return container;
  }

  private static Reply page(ContainerClient container, String sql, int size, String token) {
    Headers options =
        new Headers().set(Header.MAX_ITEM_COUNT, size).set(Header.CONTINUATION, token);
    return container.query(sql, options).iterator().next();
  }

  private static List<JsonValue> rows(Reply page) {
    return page.json().array("Documents");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT VALUE c.id FROM c",
        "SELECT VALUE c.id FROM c ORDER BY c.n DESC OFFSET 3 LIMIT 20",
        "SELECT c.n, COUNT(1) AS items FROM c GROUP BY c.n",
        "SELECT DISTINCT VALUE c.n FROM c ORDER BY c.n"
      })
  void aTokenOutlivesSplitsMergesAndRestarts(String sql) {
    ContainerClient container = filled(server, 30);
    List<JsonValue> whole = container.query(sql, new Headers()).documents();

    Reply first = page(container, sql, 3, null);
    new PartitionClient(container).split(0);
    Reply second = page(container, sql, 3, first.continuation().orElseThrow());
    new PartitionClient(container).merge(1, false);
    server.restart();
    Reply last =
        page(
            server.client().container(container.name()),
            sql,
            100,
            second.continuation().orElseThrow());

    assertThat(Stream.of(first, second, last).flatMap(page -> rows(page).stream()))
        .containsExactlyElementsOf(whole);
    assertThat(last.continuation()).isEmpty();
  }

  @Test
  void aDamagedOrForeignTokenIsRefused() {
    ContainerClient container = filled(server, 5);
    String sql = "SELECT * FROM c";
    String token = page(container, sql, 2, null).continuation().orElseThrow();
    String foreign = page(filled(server, 5), sql, 2, null).continuation().orElseThrow();
    String sorted = page(container, sql + " ORDER BY c.n", 2, null).continuation().orElseThrow();

    for (String bad : List.of(token.substring(1), token + "AA", "{}", "12", foreign, sorted)) {
      assertThatThrownBy(() -> page(container, sql, 2, bad))
          .hasMessageContaining("continuation token");
    }
  }

  @Test
  void aLongSortValueIsResumedEvenAfterItsItemChanged() {
    ContainerClient container = server.newContainer("/k");
    for (int i = 0; i < 4; i++) {
      server.create(container, json("{'id':'i%d','k':1,'s':'%s%d'}", i, "x".repeat(40_000), i));
    }
    String sql = "SELECT VALUE c.id FROM c ORDER BY c.s";
    String token = page(container, sql, 1, null).continuation().orElseThrow();
    server.upsert(container, json("{'id':'i1','k':1,'s':'z'}"));

    assertThat(token.length()).isLessThan(200);
    assertThat(new JsonArray(rows(page(container, sql, 9, token))))
        .isEqualTo(Json.parse("[\"i2\",\"i3\",\"i1\"]"));
  }

  @Test
  void aPageHoldsAtMostFourMegabytes() {
    ContainerClient container = server.newContainer("/k");
    for (int i = 0; i < 5; i++) {
      server.create(container, json("{'id':'i%d','k':1,'s':'%s'}", i, "x".repeat(1_500_000)));
    }
    assertThat(container.query("SELECT * FROM c", new Headers()))
        .map(page -> rows(page).size())
        .containsExactly(2, 2, 1);
    assertThatThrownBy(() -> page(container, "SELECT VALUE [c.s, c.s, c.s] FROM c", 1, null))
        .hasMessageContaining("4 MB");
  }

  @Test
  void moreGroupsThanFitInMemoryComeInSeveralPasses() {
    ContainerClient container = server.newContainer("/k");
    for (int i = 0; i < 40; i++) {
      server.create(
          container, json("{'id':'i%d','k':1,'s':'%s%d'}", i, "x".repeat(900_000), i % 30));
    }
    String sql = "SELECT VALUE COUNT(1) FROM c GROUP BY c.s";
    Pages pages = container.query(sql, new Headers());

    assertThat(pages).hasSizeGreaterThan(1);
    assertThat(pages.documents()).hasSize(30).filteredOn(JsonNumber.of(2)::equals).hasSize(10);
  }

  @Test
  void aPageThatRunsOutOfTimeCarriesItsWorkOn() {
    var clock = new HurriedClock();
    try (var slow = new TestServer(ServerSettings.throwaway(), clock)) {
      ContainerClient container = filled(slow, 200);
      clock.stepMillis = 3_000;

      for (String filter : List.of("true", "c.n >= 0")) {
        Pages sum =
            container.query("SELECT VALUE SUM(c.n * 2) FROM c WHERE " + filter, new Headers());
        assertThat(sum).hasSizeGreaterThan(2);
        assertThat(sum.documents()).containsExactly(JsonNumber.of(1800));
      }
      Pages partial =
          container.query("SELECT VALUE [{'item': SUM(c.n * 2)}] FROM c", new Headers());
      assertThat(partial).hasSizeGreaterThan(2).allMatch(page -> rows(page).size() == 1);
      assertThat(
              partial.documents().stream()
                  .mapToLong(row -> ((JsonNumber) row.get(0).get("item")).longValue())
                  .sum())
          .isEqualTo(1800);

      Pages rare = container.query("SELECT VALUE c.k FROM c WHERE c.k * 1 = 199", new Headers());
      assertThat(rare).hasSizeGreaterThan(2);
      assertThat(rare.documents()).containsExactly(JsonNumber.of(199));

      clock.stepMillis = 30_000;
      assertThatThrownBy(() -> page(container, "SELECT DISTINCT c.n FROM c", 5, null))
          .hasMessageContaining("within 60 seconds");
    }
  }

  @ParameterizedTest
  @CsvSource({"ASC, false, 4", "ASC, true, 5", "DESC, true, 13"})
  void aResumeFilterStartsAtOrAfterItsValue(String direction, boolean exclude, int firstKey) {
    String sql = "SELECT VALUE c.k FROM c ORDER BY c.n " + direction;
    ContainerClient container = filled(server, 20);
    JsonObject body =
        json("{'query':'%s','resumeFilter':{'value':[4],'exclude':%s}}", sql, exclude);

    assertThat(container.query(body, new Headers()).documents())
        .startsWith(JsonNumber.of(firstKey));
  }

  @Test
  void aResumeFilterWithARidStartsAtThatItem() {
    ContainerClient container = filled(server, 20);
    JsonValue rid =
        container
            .query("SELECT VALUE c._rid FROM c WHERE c.k = 14", new Headers())
            .documents()
            .get(0);
    JsonObject body =
        json(
            "{'query':'SELECT VALUE c.k FROM c ORDER BY c.n','resumeFilter':{'value':[4],'rid':%s}}",
            rid);

    assertThat(container.query(body, new Headers()).documents())
        .startsWith(JsonNumber.of(14), JsonNumber.of(5));
  }

  /** Time passes at every look. */
  private static final class HurriedClock extends Clock {
    private final AtomicLong millis = new AtomicLong();
    private volatile long stepMillis;

    @Override
    public Instant instant() {
      return Instant.ofEpochMilli(millis.addAndGet(stepMillis));
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }
}
