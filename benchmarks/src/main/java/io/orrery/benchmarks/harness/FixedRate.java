package io.orrery.benchmarks.harness;

import io.orrery.client.OrreryClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Sends requests on a schedule, in the background, until it is closed. A latency counts from when
 * the request was due, so a server that stalls cannot hide the requests that it held up.
 */
public final class FixedRate implements AutoCloseable {
  private final Histogram nanos = new ConcurrentHistogram(3);
  private final CompletableFuture<Void> sender;
  private volatile boolean closed;

  public FixedRate(Server server, List<Request> requests, int perSecond) {
    sender =
        CompletableFuture.runAsync(
            () -> send(server, requests, perSecond), task -> new Thread(task).start());
  }

  /** Keeps up the rate for a time, and returns the closed load. */
  public static FixedRate run(Server server, List<Request> requests, int perSecond, Duration time)
      throws InterruptedException {
    try (var load = new FixedRate(server, requests, perSecond)) {
      Thread.sleep(time.toMillis());
      return load;
    }
  }

  private void send(Server server, List<Request> requests, int perSecond) {
    Queue<CompletableFuture<Void>> unchecked = new ArrayDeque<>();
    long start = System.nanoTime();
    for (long sent = 0; !closed; sent++) {
      long due = start + TimeUnit.SECONDS.toNanos(sent) / perSecond;
      while (System.nanoTime() < due) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      Request request = requests.get((int) (sent % requests.size()));
      unchecked.add(
          server
              .send(request)
              .thenAccept(
                  reply -> {
                    nanos.recordValue(System.nanoTime() - due);
                    request.check(reply);
                  }));
      while (!unchecked.isEmpty() && unchecked.element().isDone()) {
        OrreryClient.await(unchecked.remove());
      }
    }
    unchecked.forEach(OrreryClient::await);
  }

  public long answered() {
    return nanos.getTotalCount();
  }

  public Figure latency(double percentile) {
    return Figure.time(Duration.ofNanos(nanos.getValueAtPercentile(percentile)));
  }

  /** Waits for the last answers, and throws if any was wrong. */
  @Override
  public void close() {
    closed = true;
    OrreryClient.await(sender);
  }
}
