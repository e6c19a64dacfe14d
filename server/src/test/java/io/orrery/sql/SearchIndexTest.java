package io.orrery.sql;

import static io.orrery.model.JsonUndefined.UNDEFINED;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.search.VectorEmbedding;
import io.orrery.partition.PartitionKey;
import io.orrery.testing.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vector and full-text indexes against a scan, with changes waiting behind the index. */
class SearchIndexTest {
  private static final int DIMENSIONS = 12;
  private static final List<String> WORDS =
      List.of("the", "red", "kite", "kites", "sail", "sailing", "harbour", "storm", "über");

  private static TestServer scanning;
  private static TestServer indexed;

  private final SplittableRandom random = new SplittableRandom(7);

  /** Only a few: a graph links many equal vectors poorly, as docs/search.md says. */
  private int zerosLeft = 4;

  private ContainerClient plain;
  private ContainerClient fast;

  @BeforeAll
  static void start() {
    scanning = GoldenQueriesTest.server(Long.MAX_VALUE);
    indexed = GoldenQueriesTest.server(0);
  }

  @AfterAll
  static void stop() {
    scanning.close();
    indexed.close();
  }

  @ParameterizedTest
  @CsvSource({"cosine", "dotproduct", "euclidean"})
  void exactSearchesGiveTheSameRowsAndCharges(String function) {
    create(function, "flat", DIMENSIONS);
    for (int round = 0; round < 2; round++) {
      write(100, 150, DIMENSIONS);
      catchUp();
      write(25, 150, DIMENSIONS);
      for (String filter :
          List.of("true", "c.n < 3", "c.n % 2 = 0", "FullTextContains(c.text, 'red kite')")) {
        String select = "SELECT c.id FROM c WHERE " + filter + " ORDER BY ";
        String distance = "VectorDistance(c.v, " + vector(DIMENSIONS) + ")";
        String score = "FullTextScore(c.text, '%s', '%s')".formatted(word(), word());
        for (String order :
            List.of(distance, "RANK " + score, "RANK RRF(" + score + "," + distance + ")")) {
          String sql = select + order + " OFFSET 2 LIMIT " + random.nextInt(1, 150);
          assertThat(pages(fast, sql)).as(sql).isEqualTo(pages(plain, sql));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"cosine", "dotproduct", "euclidean"})
  void theGraphFindsNearlyAllOfTheNearestAndFillsEveryPage(String function) {
    create(function, "diskANN", DIMENSIONS);
    write(1500, Integer.MAX_VALUE, DIMENSIONS);
    catchUp();
    write(20, Integer.MAX_VALUE, DIMENSIONS);
    int found = 0;
    List<String> filters = List.of("true", "c.n > 1", "c.n = 4", "ENDSWITH(c.id, '7') AND c.n < 8");
    for (int i = 0; i < 20; i++) {
      String distance = "VectorDistance(c.v, " + vector(DIMENSIONS) + ")";
      String sql =
          "SELECT TOP 10 c.id, %s AS score FROM c WHERE %s ORDER BY %s"
              .formatted(distance, filters.get(i % filters.size()), distance);
      List<JsonValue> rows =
          fast.query(sql, new Headers().set(Header.MAX_ITEM_COUNT, 4)).documents();
      assertThat(rows).hasSize(10).doesNotHaveDuplicates();
      // By score, since equal vectors are equally right.
      List<JsonValue> best =
          plain.query(sql, new Headers()).documents().stream()
              .map(row -> row.get("score"))
              .toList();
      found += (int) rows.stream().filter(row -> best.contains(row.get("score"))).count();
    }
    assertThat(found).isGreaterThanOrEqualTo(190);
  }

  @Test
  void theWidestVectorsAreIndexed() {
    create("cosine", "quantizedFlat", VectorEmbedding.MAX_DIMENSIONS);
    write(12, Integer.MAX_VALUE, VectorEmbedding.MAX_DIMENSIONS);
    catchUp();
    String sql =
        "SELECT TOP 1 VALUE c.id FROM c ORDER BY VectorDistance(c.v, %s, false, {searchListSizeMultiplier: 1})"
            .formatted(vector(VectorEmbedding.MAX_DIMENSIONS));
    assertThat(pages(fast, sql)).isEqualTo(pages(plain, sql));
  }

  private void create(String function, String index, int dimensions) {
    String definition =
        """
        {'vectorEmbeddingPolicy': {'vectorEmbeddings':
           [{'path': '/v', 'dimensions': %d, 'distanceFunction': '%s'}]},
         'fullTextPolicy': {'fullTextPaths': [{'path': '/text'}]},
         'indexingPolicy': {'vectorIndexes': [{'path': '/v', 'type': '%s'}],
                            'fullTextIndexes': [{'path': '/text'}]}}
        """
            .formatted(dimensions, function, index);
    Headers partitions = new Headers().set(Header.INITIAL_PARTITIONS, 3);
    plain = scanning.newContainer("/id", definition, partitions);
    fast = indexed.newContainer("/id", definition, partitions);
  }

  private void catchUp() {
    indexed.engine().indexes().catchUp(indexed.live(fast));
    assertThat(indexed.engine().indexes().lag(indexed.live(fast))).hasValue(0);
  }

  private void write(int count, int ids, int dimensions) {
    for (int i = 0; i < count; i++) {
      String id = "i" + random.nextInt(ids);
      String text =
          Stream.generate(this::word).limit(random.nextInt(8)).collect(Collectors.joining(" "));
      JsonObject item =
          JsonObject.builder()
              .put("id", id)
              .put("n", random.nextInt(10))
              .put("v", oddOr(vector(dimensions), dimensions))
              .put("text", oddOr(new JsonString(text), 1))
              .build();
      boolean deletes = random.nextInt(10) == 0;
      for (ContainerClient container : List.of(plain, fast)) {
        var key = new PartitionKey(List.of(new JsonString(id)));
        Reply reply =
            (deletes
                    ? container.deleteItem(key, id, new Headers())
                    : container.upsertItem(key, item, new Headers()))
                .join();
        assertThat(reply.status()).isIn(200, 201, 204, 404);
      }
    }
  }

  /** Mostly the usual value; at times none, one of another shape, or a vector of zeros. */
  private JsonValue oddOr(JsonValue usual, int dimensions) {
    return switch (random.nextInt(30)) {
      case 0 -> UNDEFINED;
      case 1 -> vector(dimensions + 1);
      case 2 ->
          zerosLeft-- > 0
              ? JsonArray.copyOf(Collections.nCopies(dimensions, JsonNumber.of(0)))
              : usual;
      default -> usual;
    };
  }

  private JsonArray vector(int dimensions) {
    return JsonArray.copyOf(
        random.ints(dimensions, -99, 100).mapToObj(n -> JsonNumber.of(n / 10.0)).toList());
  }

  private String word() {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  private record PageSeen(List<JsonValue> rows, double charge) {}

  private static List<PageSeen> pages(ContainerClient container, String sql) {
    List<PageSeen> pages = new ArrayList<>();
    for (Reply page : container.query(sql, new Headers().set(Header.MAX_ITEM_COUNT, 23))) {
      pages.add(new PageSeen(page.json().array("Documents"), page.charge()));
    }
    return pages;
  }
}
