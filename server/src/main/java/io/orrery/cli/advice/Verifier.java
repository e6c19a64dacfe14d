package io.orrery.cli.advice;

import io.orrery.advisor.Advisor;
import io.orrery.advisor.Origin;
import io.orrery.advisor.Question;
import io.orrery.advisor.forecast.Capacity;
import io.orrery.advisor.report.Candidate;
import io.orrery.advisor.report.Verification;
import io.orrery.client.ClientSettings;
import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.client.PartitionClient;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.metering.Meter;
import io.orrery.load.LoadDriver;
import io.orrery.load.LoadReport;
import io.orrery.load.ScheduleClock;
import io.orrery.model.IndexingPolicy;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.Price;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import io.orrery.server.OrreryServer;
import io.orrery.server.ServerSettings;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.ItemSupply;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.traffic.Keying;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Copies items to candidate keys on a throwaway server, and plays a workload against each. */
final class Verifier implements AutoCloseable {
  private static final int MAX_ITEMS = 100_000;
  private static final long MAX_BYTES = 100 << 20;

  /**
   * A run is cut down to about this many requests and RU, which settles shares to a point or so.
   */
  private static final int REQUESTS = 4000;

  private static final int RU = 200_000;
  private static final int LEAST_SECONDS = 4;
  private static final int WRITES_IN_FLIGHT = 256;

  private final ScheduleClock clock = new ScheduleClock();
  private final List<byte[]> copied = new ArrayList<>();
  private final JsonObject settings;
  private final Advisor advisor;
  private final OrreryServer server;
  private final OrreryClient client;

  /**
   * Reads the items, of which it keeps a random share if they are many.
   *
   * @param definition of the container that they come from, for its indexing policy
   */
  Verifier(
      ItemSupply source,
      long count,
      JsonObject definition,
      Workload workload,
      List<Candidate> candidates) {
    keepSome(source, count);
    settings = JsonObject.of("indexingPolicy", definition.get("indexingPolicy"));
    IndexingPolicy policy =
        IndexingPolicy.parse(definition.object("indexingPolicy").orElse(JsonObject.EMPTY));
    List<Keying> keys =
        candidates.stream().map(candidate -> Keying.parse(candidate.key())).toList();
    var origin = new Origin(null, null, policy, null, null, 1);
    advisor =
        new Advisor(
            new Question(
                this::forEachCopied,
                workload.withoutGrowth(Sample.of(this::forEachCopied)),
                true,
                origin,
                keys,
                false,
                Price.LIST,
                LocalDate.now(clock)));
    server = OrreryServer.start(ServerSettings.throwaway(), clock);
    server.engine().metering().silenceHint();
    client = new OrreryClient(ClientSettings.of(server.endpoint(), server.settings().key()));
    client.createDatabase("verify", new Headers());
  }

  private void keepSome(ItemSupply source, long count) {
    var random = new SplittableRandom(1);
    var bytes = new AtomicLong();
    source.forEach(
        item -> {
          if (random.nextDouble() * count < MAX_ITEMS) {
            copied.add(Json.toBytes(item));
            bytes.addAndGet(copied.get(copied.size() - 1).length);
          }
          while (bytes.get() > MAX_BYTES) {
            bytes.addAndGet(-copied.remove(random.nextInt(copied.size())).length);
          }
        });
  }

  private void forEachCopied(Consumer<JsonObject> visitor) {
    copied.forEach(json -> visitor.accept(Json.parseObject(json)));
  }

  Verification verify(Candidate candidate) {
    Keying keying = Keying.parse(candidate.key());
    int throughput = Objects.requireNonNull(candidate.traffic()).throughput();
    RangeMap ranges = layoutOf(candidate);
    Candidate.Usage predicted =
        advisor
            .forecast(
                keying, new Capacity(throughput, Throughput.Mode.MANUAL, ranges.size(), ranges))
            .usage();

    double perSecond = advisor.traffic().workload().perSecond();
    double seconds = Math.min(REQUESTS / perSecond, RU / predicted.ruPerSecond());
    int loadScale = (int) Math.ceil(LEAST_SECONDS / seconds);
    ContainerClient container = create(keying, ranges, throughput, loadScale);
    fill(keying);
    var play = new LoadDriver.Settings(Math.ceil(seconds * loadScale), loadScale, false, 1);
    LoadReport measured =
        new LoadDriver(container, keying, advisor.traffic(), play)
            .run(clock.newPace(), second -> {});
    container.delete();
    return compare(candidate.key(), predicted, measured);
  }

  /** The candidate's layout, with each partition's share of the throughput. */
  private static RangeMap layoutOf(Candidate candidate) {
    List<KeyRange> ranges = new ArrayList<>();
    Map<Integer, Double> shares = new HashMap<>();
    double total = candidate.partitions().stream().mapToDouble(Candidate.Partition::budget).sum();
    for (Candidate.Partition partition : candidate.partitions()) {
      shares.put(ranges.size(), partition.budget() / total);
      ranges.add(
          new KeyRange(
              ranges.size(),
              new HashInterval(KeyHash.parse(partition.min()), KeyHash.parse(partition.max())),
              List.of(),
              0));
    }
    return new RangeMap(ranges, Map.of(), shares);
  }

  private ContainerClient create(Keying keying, RangeMap ranges, int throughput, int loadScale) {
    ContainerClient container = client.container(new ContainerName("verify", "items"));
    container.create(
        settings.toBuilder().put("partitionKey", keying.definition().toJson()).build(),
        new Headers().set(Header.LOAD_SCALE, loadScale));
    Container live = liveContainer();
    for (KeyRange range : ranges.ranges().subList(1, ranges.size())) {
      KeyHash cut = range.interval().min();
      server.engine().splitter().split(live, live.layout().ranges().rangeOf(cut).id(), cut);
    }
    new PartitionClient(container).setThroughput(throughput);
    RangeMap made = live.layout().ranges();
    Map<Integer, Double> shares = new HashMap<>();
    ranges
        .ranges()
        .forEach(range -> shares.put(made.ranges().get(range.id()).id(), ranges.shareOf(range)));
    server.engine().catalog().update(live, live.state().withRanges(made.withShares(shares)));
    return container;
  }

  private Container liveContainer() {
    return server.engine().catalog().containers().iterator().next();
  }

  private void fill(Keying keying) {
    Engine engine = server.engine();
    Container live = liveContainer();
    Deque<CompletableFuture<?>> writes = new ArrayDeque<>();
    forEachCopied(
        item -> {
          JsonObject prepared = keying.prepare(SystemProperties.strip(item));
          LogicalKey key = live.key().locate(live.key().keyOf(prepared));
          Meter meter = engine.metering().newMeter(Meter.Terms.EXEMPT);
          writes.add(
              engine
                  .writer()
                  .transact(live, key, meter, transaction -> transaction.upsert(prepared, null)));
          if (writes.size() > WRITES_IN_FLIGHT) {
            writes.remove().join();
          }
        });
    writes.forEach(CompletableFuture::join);
  }

  private Verification compare(String key, Candidate.Usage predicted, LoadReport measured) {
    List<Verification.Comparison> operations = new ArrayList<>();
    double measuredRu = 0;
    double predictedRu = 0;
    double played = 0;
    for (Candidate.OperationUsage usage : predicted.operations()) {
      LoadReport.Figures figures = measured.operations().get(operations.size());
      operations.add(
          new Verification.Comparison(
              usage.name(),
              figures.requests(),
              new Verification.Figures(usage.ru(), usage.throttledShare()),
              new Verification.Figures(figures.ru(), figures.throttledShare())));
      if (figures.ru() > 0) {
        measuredRu += usage.perSecond() * figures.ru();
        predictedRu += usage.perSecond() * usage.ru();
        played += usage.perSecond();
      }
    }
    double weight = Math.max(played, Double.MIN_NORMAL);
    var total =
        new Verification.Comparison(
            "all",
            measured.total().requests(),
            new Verification.Figures(predictedRu / weight, predicted.throttledShare()),
            new Verification.Figures(measuredRu / weight, measured.total().throttledShare()));
    return new Verification(key, copied.size(), total, operations, measured.failures());
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
