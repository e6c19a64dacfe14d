package io.orrery.benchmarks.suite;

import io.orrery.api.query.IndexStatus;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Order;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.model.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Creates of new items, which Orrery syncs and indexes and the peer only keeps in memory. */
public final class Creates implements Benchmark {
  private static final int CONNECTIONS = 64;
  private static final int STEADY_RATE = 1000;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 1500));
    List<Request> creates = orders.randomRequests(order -> create(orders, order, Request.SERIAL));

    Peer peer = orders.seed(run.peer());
    Figure theirs = Wrk.rate(peer, creates, CONNECTIONS, run.seconds(5));
    Figure theirMinute = Wrk.drive(peer, creates, CONNECTIONS, run.seconds(60)).rate();
    peer.stop();

    Orrery orrery = orders.seed(run.orrery());
    orrery.awaitIndex(orders.container());
    Wrk.Result warmUp = Wrk.drive(orrery, creates, CONNECTIONS, run.seconds(10));
    Wrk.Result sustained = Wrk.drive(orrery, creates, CONNECTIONS, run.seconds(60));
    IndexStatus index = orrery.indexStatus(orders.container());
    run.report()
        .ratio(
            "Synced creates, 64 connections",
            sustained.rate(),
            Peer.NAME,
            theirs,
            Target.atLeast(4.5));
    run.report()
        .ratio(
            "The same",
            sustained.rate(),
            Peer.NAME + ", sustained as long",
            theirMinute,
            Target.NONE);
    Run.require(index.searchable(), "The container has no index.");
    Figure behind = new Figure(1000 * index.lag() / sustained.rate().value(), " ms");
    run.report().figure("Index behind at the end", behind, Target.atMost(1000));
    long acknowledged = orders.count() + warmUp.answered() + sustained.answered();

    Duration time = run.seconds(10);
    List<Request> paced =
        IntStream.range(0, STEADY_RATE * ((int) time.toSeconds() + 5))
            .mapToObj(i -> create(orders, orders.get(i % orders.count()), "paced-" + i))
            .toList();
    FixedRate steady = FixedRate.run(orrery, paced, STEADY_RATE, time);
    run.report().figure("Latency at 1,000 a second, p50", steady.latency(50), Target.NONE);
    run.report().figure("Latency at 1,000 a second, p99", steady.latency(99), Target.NONE);

    orrery.kill();
    run.report()
        .figure("Launch to first answer after kill -9", Figure.time(orrery.start()), Target.NONE);
    requireStored(orrery, orders, acknowledged + steady.answered());
  }

  static Request create(Orders orders, Order like, String id) {
    // A value that is new to the index costs it more than one that it has seen.
    JsonObject item = like.toJson().toBuilder().put("id", id).put("trackingCode", id).build();
    return Request.create(orders.container(), like.key(), item);
  }

  /** Requests still on the wire when each spell of load ended may have been stored too. */
  private static void requireStored(Orrery orrery, Orders orders, long acknowledged) {
    long unanswered = orrery.count(orders.container()) - acknowledged;
    Run.require(
        unanswered >= 0 && unanswered <= 2 * CONNECTIONS,
        "%d creates were acknowledged, but %d are stored.",
        acknowledged,
        acknowledged + unanswered);
  }
}
