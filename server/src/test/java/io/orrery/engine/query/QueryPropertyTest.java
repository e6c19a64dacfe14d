package io.orrery.engine.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.engine.EngineSettings;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import io.orrery.server.ServerSettings;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.function.QueryContext;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import io.orrery.testing.random.RandomItems;
import io.orrery.testing.random.RandomQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random queries give the answer of a plain list of items, in the same pages and at the same
 * charge, whether the index is off, current, or paused behind writes, splits and merges.
 */
class QueryPropertyTest {
  private static final int ITEMS = 120;
  private static final ManualClock CLOCK = new ManualClock();
  private static TestServer scanning;
  private static TestServer indexed;

  private record Answer(List<JsonValue> rows, List<Integer> pageSizes, List<Double> charges) {}

  @BeforeAll
  static void start() {
    scanning = server(Long.MAX_VALUE);
    indexed = server(0);
  }

  private static TestServer server(long indexFrom) {
    EngineSettings engine = EngineSettings.DEFAULT.withIndex(new IndexSettings(indexFrom, false));
    return new TestServer(ServerSettings.throwaway().withEngine(engine), CLOCK);
  }

  @AfterAll
  static void stop() {
    scanning.close();
    indexed.close();
  }

  @ParameterizedTest(name = "seed {0}, key {1}, {2} partitions")
  @CsvSource(
      delimiter = ';',
      value = {"1; /k; 1", "2; /k; 7", "3; /k,/sub; 7", "4; /k,/sub; 1"})
  void everySourceGivesTheModelsAnswer(long seed, String key, int partitions) {
    var run = new Run(seed + Long.getLong("seed", 0), key, partitions);
    run.write(2 * ITEMS);
    for (int round = 0; round < Integer.getInteger("rounds", 4); round++) {
      indexed.engine().indexes().catchUp(indexed.live(run.withIndex));
      assertThat(indexed.engine().indexes().lag(indexed.live(run.withIndex))).hasValue(0);
      run.checkQueries(15);
      run.write(25);
      run.checkQueries(10);
      run.reshape(round);
      run.write(10);
      CLOCK.advance(Duration.ofSeconds(40));
      run.checkQueries(10);
    }
  }

  private static final class Run {
    private final SplittableRandom random;
    private final RandomItems items;
    private final RandomQueries queries;
    private final ContainerClient withoutIndex;
    private final ContainerClient withIndex;

    /** In creation order, since a replace keeps an entry's place. */
    private final Map<String, JsonObject> model = new LinkedHashMap<>();

    private final Map<String, Instant> expiries = new HashMap<>();

    Run(long seed, String key, int partitions) {
      random = new SplittableRandom(seed);
      items = new RandomItems(seed);
      queries = new RandomQueries(seed);
      Headers options = new Headers().set(Header.INITIAL_PARTITIONS, partitions);
      String definition =
          Json.parseObject(RandomItems.INDEXING).toBuilder()
              .put("defaultTtl", -1)
              .build()
              .toString();
      withoutIndex = scanning.newContainer(key, definition, options);
      withIndex = indexed.newContainer(key, definition, options);
    }

    void write(int count) {
      for (int i = 0; i < count; i++) {
        JsonObject item = Json.parseObject(items.item(random.nextInt(ITEMS)));
        String id = item.requiredString("id");
        expiries.remove(id);
        if (random.nextInt(5) == 0) {
          PartitionKey key = scanning.live(withoutIndex).key().keyOf(item);
          withoutIndex.deleteItem(key, id, new Headers()).join();
          withIndex.deleteItem(key, id, new Headers()).join();
          model.remove(id);
          continue;
        }
        if (random.nextInt(10) == 0) {
          item = item.toBuilder().put("ttl", 60).build();
          expiries.put(id, CLOCK.instant().plusSeconds(60));
        }
        scanning.upsert(withoutIndex, item).orThrow();
        indexed.upsert(withIndex, item).orThrow();
        model.put(id, item);
      }
    }

    void reshape(int round) {
      for (ContainerClient container : List.of(withoutIndex, withIndex)) {
        var partitions = new PartitionClient(container);
        if (round % 2 == 0) {
          partitions.split(Integer.parseInt(container.ranges().get(0).id()));
        } else {
          partitions.merge(container.ranges().size() - 1, false);
        }
      }
    }

    void checkQueries(int count) {
      expiries.forEach(
          (id, at) ->
              model.computeIfPresent(
                  id, (same, item) -> at.isAfter(CLOCK.instant()) ? item : null));
      for (int i = 0; i < count; i++) {
        String sql = queries.next().text();
        Headers options =
            new Headers().set(Header.MAX_ITEM_COUNT, List.of(2, 9, 40, -1).get(random.nextInt(4)));
        JsonValue key = new JsonString("k" + random.nextInt(55));
        boolean isScoped = model.values().stream().anyMatch(item -> item.get("k").equals(key));
        if (isScoped) {
          options.setAll(ContainerClient.scopedTo(PartitionKey.of(key)));
        }
        List<JsonObject> inScope =
            model.values().stream().filter(item -> !isScoped || item.get("k").equals(key)).toList();

        Answer scanned = ask(withoutIndex, sql, options);
        assertThat(ask(withIndex, sql, options)).as(sql).isEqualTo(scanned);
        checkAgainstModel(sql, inScope, scanned.rows());
      }
    }
  }

  private static void checkAgainstModel(String sql, List<JsonObject> items, List<JsonValue> rows) {
    BoundQuery query = BoundQuery.of(SqlQuery.of(sql));
    List<JsonObject> input = new ArrayList<>(items);
    if (query.isOrdered() && query.sortDirections().get(0)) {
      Collections.reverse(input);
    }
    List<JsonValue> expected = query.evaluate(input, QueryContext.of(CLOCK));
    if (query.hasGroupBy() || (query.isDistinct() && !query.isOrdered())) {
      assertThat(rows).as(sql).containsExactlyInAnyOrderElementsOf(expected);
    } else {
      assertThat(rows).as(sql).isEqualTo(expected);
    }
  }

  private static Answer ask(ContainerClient container, String sql, Headers options) {
    var answer = new Answer(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Reply page : container.query(sql, options)) {
      List<JsonValue> rows = page.json().array("Documents");
      for (JsonValue row : rows) {
        answer.rows().add(row instanceof JsonObject item ? SystemProperties.strip(item) : row);
      }
      answer.pageSizes().add(rows.size());
      answer.charges().add(page.charge());
    }
    return answer;
  }
}
