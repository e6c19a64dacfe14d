package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Alternation;
import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Reads of random items by id and key. */
public final class PointReads implements Benchmark {
  private static final int CONNECTIONS = 64;
  private static final int STEADY_RATE = 2000;

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    List<Request> reads = orders.randomRequests(orders::read);
    Duration time = run.seconds(7);

    Orrery orrery = orders.seed(run.orrery());
    Wrk.drive(orrery, reads, CONNECTIONS, time);
    Alternation plain = against(orders.seed(run.peer()), orrery, reads, time);
    Figure ours = plain.first();
    run.report()
        .ratio("Point reads, 64 connections", ours, Peer.NAME, plain.second(), Target.atLeast(7.2));
    Alternation tuned = against(orders.seed(run.peerKeepingAlive()), orrery, reads, run.seconds(3));
    run.report()
        .ratio("The same", tuned.first(), Peer.NAME + ", keep-alive", tuned.second(), Target.NONE);

    List<Request> probes = List.of(Request.of(Verb.GET, ResourcePath.of("alive")));
    Figure ceiling = Wrk.rate(orrery, probes, CONNECTIONS, run.seconds(3));
    run.report()
        .ratio(
            "`/alive`, which does no work",
            ceiling,
            Peer.NAME + ", reading",
            plain.second(),
            Target.NONE);

    FixedRate steady = FixedRate.run(orrery, reads, STEADY_RATE, time);
    run.report().figure("Latency at 2,000 a second, p50", steady.latency(50), Target.NONE);
    run.report().figure("Latency at 2,000 a second, p99", steady.latency(99), Target.NONE);

    // Never shorter: the certificate and the first handshakes can take a whole second.
    Figure secure = Wrk.rateOverTls(orrery, reads, CONNECTIONS, Duration.ofSeconds(4));
    run.report().ratio("Over TLS", secure, "plain HTTP", ours, Target.NONE);
    orrery.stop();
    orrery.start();
    Figure cold = Wrk.drive(orrery, reads, CONNECTIONS, Duration.ofSeconds(1)).rate();
    run.report().ratio("In the first second after a start", cold, "warm", ours, Target.NONE);
  }

  private static Alternation against(Peer peer, Orrery orrery, List<Request> reads, Duration time)
      throws IOException {
    try (peer) {
      Wrk.drive(peer, reads, CONNECTIONS, time);
      return Alternation.of(
          time.toSeconds(),
          () -> Wrk.drive(orrery, reads, CONNECTIONS, Alternation.SPELL).rate(),
          () -> Wrk.drive(peer, reads, CONNECTIONS, Alternation.SPELL).rate());
    }
  }
}
