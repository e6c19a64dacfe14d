package io.orrery.engine.upkeep;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.KeyRange;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.statistics.Layouts;
import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyHash;
import io.orrery.partition.MergePlan;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.LayoutFigures;
import io.orrery.partition.report.RangeFigures;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random writes, deletes, scaling, splits, merges and restarts, checked against a plain map. */
class UpkeepSimulationTest {
  private static final int STEPS = 250;
  private static final int STORAGE_SCALE = 3_000_000;

  private final Map<String, Item> model = new HashMap<>();
  private final List<SavedQuery> queries = new ArrayList<>();
  private final List<SavedFeed> feeds = new ArrayList<>();
  private final Set<Integer> retired = new HashSet<>();
  private Set<Integer> live = Set.of();
  private SplittableRandom random;
  private TestServer server;
  private ContainerName name;
  private KeyDefinition key;
  private int throughput = 20_000;
  private int step;

  private record Item(JsonObject body, PartitionKey key, int bytes, int createdAt, int writtenAt) {}

  private record SavedQuery(
      String sql, HashInterval interval, String token, List<String> seen, int takenAt) {}

  private record SavedFeed(HashInterval interval, String etag, int takenAt) {}

  static Stream<Arguments> runs() {
    return Stream.of(
        Arguments.of(1, "{'paths':['/user'],'kind':'Hash','version':1}"),
        Arguments.of(2, "{'paths':['/user'],'kind':'Hash','version':2}"),
        Arguments.of(3, "{'paths':['/tenant','/user'],'kind':'MultiHash','version':2}"));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("runs")
  void rangesTileAndFiguresAddUpAndOldTokensWork(long seed, String keyJson, @TempDir Path data) {
    random = new SplittableRandom(seed + Long.getLong("orrery.seed", 0));
    key = KeyDefinition.fromJson(json(keyJson));
    try (var started =
        new TestServer(ServerSettings.throwaway().withData(data), new ManualClock())) {
      server = started;
      name = new ContainerName(TestServer.DATABASE, "simulated");
      container()
          .create(
              key,
              new Headers()
                  .set(Header.OFFER_THROUGHPUT, throughput)
                  .set(Header.STORAGE_SCALE, STORAGE_SCALE));
      for (step = 1; step <= STEPS; step++) {
        act();
        checkLayout();
      }
      queries.forEach(this::checkResumes);
      feeds.forEach(this::checkResumes);
      assertThat(queries).isNotEmpty();
      assertThat(feeds).isNotEmpty();
      assertThat(retired).hasSizeGreaterThan(10);
    }
  }

  private ContainerClient container() {
    return server.client().container(name);
  }

  private PartitionClient partitions() {
    return new PartitionClient(container());
  }

  private static Headers unbudgeted() {
    return new Headers().set(Header.SKIP_BUDGET, "true");
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void act() {
    int choice = random.nextInt(100);
    if (step % 100 == 0) {
      restart();
    } else if (choice < 55 || model.size() < 5) {
      write();
    } else if (choice < 68) {
      delete();
    } else if (choice < 76) {
      partitions().split(any(layout().ranges()).id());
    } else if (choice < 81) {
      merge();
    } else if (choice < 85) {
      throughput = 1000 * random.nextInt(1, 70);
      partitions().setThroughput(throughput);
    } else if (choice < 90) {
      redistribute();
    } else if (choice < 95) {
      saveQuery();
    } else {
      saveFeed();
    }
  }

  private void restart() {
    LayoutFigures before = layout();
    server.restart();
    assertThat(layout()).as("step %d", step).isEqualTo(before);
  }

  private void write() {
    int number = random.nextInt(150);
    String id = "i" + number;
    JsonObject body =
        json(
            "{'id':'%s','tenant':%d,'user':'u%d','text':'%s'}",
            id, number % 3, number % 60, "x".repeat(random.nextInt(900)));
    Reply reply = container().upsertItem(key.keyOf(body), body, unbudgeted()).join().orThrow();
    int createdAt = model.containsKey(id) ? model.get(id).createdAt() : step;
    model.put(id, new Item(body, key.keyOf(body), reply.body().length, createdAt, step));
    settle();
  }

  /** Waits for automatic splits, so that a seed always replays the same run. */
  private void settle() {
    Container container = server.live(container());
    while (container.layout().sizedRanges().stream()
        .anyMatch(range -> range.bytes() > Limits.PHYSICAL_PARTITION_BYTES)) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private void delete() {
    String id = any(model.keySet().stream().sorted().toList());
    container().deleteItem(model.remove(id).key(), id, unbudgeted()).join().orThrow();
  }

  private void merge() {
    int fewest =
        MergePlan.atLeast(server.live(container()).layout().sizedRanges(), 1).groups().size();
    Integer to = random.nextBoolean() ? null : random.nextInt(fewest, live.size() + 1);
    LayoutChange predicted = partitions().merge(to, true);
    assertThat(layout()).isEqualTo(predicted.before());
    assertThat(partitions().merge(to, false).after()).isEqualTo(predicted.after());
    throughput = Math.min(throughput, predicted.after().ranges().size() * 10_000);
  }

  /** Moves what it can from one range to another, or makes all equal. */
  private void redistribute() {
    List<RangeFigures> ranges = layout().ranges();
    if (ranges.size() < 3 || random.nextInt(4) == 0) {
      partitions().redistribute(Map.of());
      return;
    }
    RangeFigures from = ranges.get(0);
    RangeFigures to = ranges.get(1);
    int moved = (int) Math.min(from.budget() / 2, 10_000 - to.budget());
    if (moved > 2 && ranges.stream().allMatch(range -> range.budget() < 9000)) {
      int given = (int) to.budget() + moved;
      var targets = Map.of(from.id(), (int) from.budget() - moved, to.id(), given);
      assertThat(partitions().redistribute(targets).after().ranges().get(1).budget())
          .isCloseTo(given, within(0.001));
    }
  }

  private LayoutFigures layout() {
    return Layouts.of(server.live(container()));
  }

  private void checkLayout() {
    LayoutFigures layout = layout();
    KeyHash edge = KeyHash.MIN;
    for (RangeFigures range : layout.ranges()) {
      var interval = new HashInterval(range.min(), range.max());
      List<Item> held = itemsIn(interval);
      assertThat(range.min()).as("step %d", step).isEqualTo(edge).isLessThan(range.max());
      assertThat(range.items()).as("step %d", step).isEqualTo(held.size());
      assertThat(range.bytes())
          .isEqualTo(held.stream().mapToLong(Item::bytes).sum() * STORAGE_SCALE);
      assertThat(range.budget()).isPositive().isLessThanOrEqualTo(10_000);
      edge = range.max();
    }
    assertThat(edge).isEqualTo(KeyHash.MAX);
    assertThat(layout.throughput()).isEqualTo(throughput);
    assertThat(layout.ranges().stream().mapToDouble(RangeFigures::budget).sum())
        .as("step %d: %s", step, layout)
        .isCloseTo(throughput, within(0.01));

    Set<Integer> now = layout.ranges().stream().map(RangeFigures::id).collect(Collectors.toSet());
    live.stream().filter(id -> !now.contains(id)).forEach(retired::add);
    assertThat(now).as("ids are never used again").noneMatch(retired::contains);
    live = now;
  }

  private List<Item> itemsIn(HashInterval interval) {
    return model.values().stream().filter(item -> interval.contains(key.hash(item.key()))).toList();
  }

  private void saveQuery() {
    String sql = any(List.of("SELECT c.id FROM c", "SELECT c.id FROM c ORDER BY c.user"));
    RangeFigures range = any(layout().ranges());
    Headers options = unbudgeted().set(Header.MAX_ITEM_COUNT, 2).set(Header.RANGE_ID, range.id());
    Reply page = container().query(sql, options).iterator().next();
    var interval = new HashInterval(range.min(), range.max());
    page.continuation()
        .ifPresent(token -> queries.add(new SavedQuery(sql, interval, token, ids(page), step)));
  }

  private static List<String> ids(Reply page) {
    return page.json().objects("Documents").stream().map(row -> row.requiredString("id")).toList();
  }

  /** Each item that lived from the first page to the last must come exactly once. */
  private void checkResumes(SavedQuery saved) {
    List<String> all = new ArrayList<>(saved.seen());
    Headers resuming =
        unbudgeted().set(Header.CONTINUATION, saved.token()).set(Header.MAX_ITEM_COUNT, 25);
    // As the Java SDK does, gives the token to the whole of each range that the old one touches.
    for (RangeFigures range : layout().ranges()) {
      if (saved.interval().overlaps(new HashInterval(range.min(), range.max()))) {
        Headers options = new Headers().setAll(resuming).set(Header.RANGE_ID, range.id());
        container().query(saved.sql(), options).forEach(page -> all.addAll(ids(page)));
      }
    }
    Predicate<Item> lasted = item -> item.createdAt() < saved.takenAt();
    List<String> lasting =
        itemsIn(saved.interval()).stream()
            .filter(lasted)
            .map(item -> item.body().requiredString("id"))
            .toList();
    assertThat(all)
        .as("%s", saved)
        .filteredOn(id -> model.containsKey(id) && lasted.test(model.get(id)))
        .containsExactlyInAnyOrderElementsOf(lasting);
  }

  private void saveFeed() {
    KeyRange range = any(container().ranges());
    var interval =
        new HashInterval(KeyHash.parse(range.minInclusive()), KeyHash.parse(range.maxExclusive()));
    Reply now = readFeed(range.id(), interval, "*");
    feeds.add(new SavedFeed(interval, now.headers().get(Header.ETAG).orElseThrow(), step));
  }

  /** As an SDK does, gives the old token to each range that now overlaps the old bounds. */
  private void checkResumes(SavedFeed saved) {
    List<String> changed = new ArrayList<>();
    for (RangeFigures range : layout().ranges()) {
      new HashInterval(range.min(), range.max())
          .intersection(saved.interval())
          .ifPresent(part -> drainFeed(Integer.toString(range.id()), part, saved.etag(), changed));
    }
    List<String> expected =
        itemsIn(saved.interval()).stream()
            .filter(item -> item.writtenAt() > saved.takenAt())
            .map(item -> item.body().requiredString("id"))
            .toList();
    assertThat(changed).as("%s", saved).containsExactlyInAnyOrderElementsOf(expected);
  }

  private void drainFeed(String range, HashInterval interval, String etag, List<String> ids) {
    Reply page = readFeed(range, interval, etag);
    while (page.status() != 304) {
      ids.addAll(ids(page));
      page = readFeed(range, interval, page.headers().get(Header.ETAG).orElseThrow());
    }
  }

  private Reply readFeed(String range, HashInterval interval, String etag) {
    Headers headers =
        unbudgeted()
            .set(Header.INCREMENTAL, "Incremental Feed")
            .set(Header.RANGE_ID, range)
            .set(Header.START_HASH, interval.min().toString())
            .set(Header.END_HASH, interval.max().toString())
            .set(Header.IF_NONE_MATCH, etag)
            .set(Header.MAX_ITEM_COUNT, 7);
    return server.client().send(Verb.GET, name.path().child("docs"), headers).join().orThrow();
  }
}
