package io.orrery.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * Keeps up a rate of requests beside a measurement. Unlike {@link FixedRate} it signs them
 * beforehand and times nothing, so that it takes little of the cores that are being measured.
 */
public final class BackgroundLoad {
  private static final int CONNECTIONS = 16;
  private static final double LEAST_SHARE_OF_RATE = 0.97;

  private final Server server;
  private final List<Request> requests;
  private final List<byte[]> messages;
  private final int perSecond;
  private volatile boolean stopping;
  private int next;

  public BackgroundLoad(Server server, List<Request> requests, int perSecond) {
    this.server = server;
    this.requests = requests;
    this.messages = requests.stream().map(request -> Wrk.wireForm(server, request)).toList();
    this.perSecond = perSecond;
  }

  /** Takes a measurement under the load, and throws if the rate was not kept up. */
  public Figure during(Alternation.Load measurement) throws IOException {
    stopping = false;
    var sender =
        CompletableFuture.supplyAsync(
            () -> Uncheck.get(this::send), task -> new Thread(task).start());
    Figure measured;
    try {
      measured = measurement.spell();
    } finally {
      stopping = true;
    }
    Figure reached = sender.join();
    Run.require(
        reached.value() >= LEAST_SHARE_OF_RATE * perSecond, "The load reached only %s.", reached);
    return measured;
  }

  private Figure send() throws IOException {
    List<PlainConnection> connections =
        Stream.generate(() -> new PlainConnection(server)).limit(CONNECTIONS).toList();
    Deque<Request> unanswered = new ArrayDeque<>();
    long start = System.nanoTime();
    int sent = 0;
    for (; !stopping; sent++) {
      LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(sent) / perSecond - System.nanoTime());
      PlainConnection connection = connections.get(sent % CONNECTIONS);
      if (sent >= CONNECTIONS) {
        unanswered.remove().check(connection.read());
      }
      connection.write(messages.get(next));
      unanswered.add(requests.get(next));
      next = (next + 1) % requests.size();
    }
    Figure rate = Figure.rate(sent, Duration.ofNanos(System.nanoTime() - start));
    for (int late = sent - unanswered.size(); late < sent; late++) {
      try (PlainConnection connection = connections.get(late % CONNECTIONS)) {
        unanswered.remove().check(connection.read());
      }
    }
    return rate;
  }
}
