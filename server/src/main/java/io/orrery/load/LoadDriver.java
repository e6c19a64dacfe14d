package io.orrery.load;

import io.orrery.client.ContainerClient;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.Traffic;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays one load against one container. */
public final class LoadDriver {
  private static final int FAILURES_KEPT = 5;

  private final Traffic traffic;
  private final Settings settings;
  private final Requests requests;
  private final Player player;
  private final SplittableRandom random;
  private final Tally total = new Tally();
  private final List<Tally> byOperation;
  private final Set<String> failures = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> breakdown = new AtomicReference<>();

  /**
   * How to play.
   *
   * @param loadScale the container's: one request is sent for each this many of the workload
   * @param keepCreated whether the items that creates add stay in the container
   */
  public record Settings(double seconds, int loadScale, boolean keepCreated, long seed) {}

  /**
   * The client must not retry after a 429. The traffic's sample must be of the container's items.
   */
  public LoadDriver(ContainerClient container, Keying keying, Traffic traffic, Settings settings) {
    this.traffic = traffic;
    this.settings = settings;
    this.random = new SplittableRandom(settings.seed());
    this.requests = new Requests(container, keying);
    this.player =
        new Player(container, keying, traffic, requests, settings.keepCreated(), random.split());
    this.byOperation = traffic.streams().stream().map(unused -> new Tally()).toList();
  }

  /**
   * Plays the load and waits for its last answer.
   *
   * @param progress hears how many whole seconds have been played
   */
  public LoadReport run(Pace pace, LongConsumer progress) {
    List<Double> rates =
        traffic.streams().stream()
            .map(stream -> stream.operation().perSecond() / settings.loadScale())
            .toList();
    var schedule = new Schedule(rates, settings.seconds(), random);
    var window = new Semaphore(pace.window());
    for (Schedule.Turn turn = schedule.next();
        turn != null && breakdown.get() == null;
        turn = schedule.next()) {
      window.acquireUninterruptibly();
      start(turn.stream(), pace.await(turn.dueNanos()), window);
      progress.accept(TimeUnit.NANOSECONDS.toSeconds(turn.dueNanos()));
    }
    window.acquireUninterruptibly(pace.window());
    Throwable cause = breakdown.get();
    if (cause != null) {
      throw cause instanceof CompletionException wrapped ? wrapped : new CompletionException(cause);
    }
    long end = pace.await((long) (settings.seconds() * 1e9));
    return report(settings.seconds() + (System.nanoTime() - end) / 1e9);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The window tells when all have ended.
  private void start(int stream, long dueNanos, Semaphore window) {
    player
        .play(traffic.streams().get(stream))
        .thenAccept(outcome -> count(stream, outcome, dueNanos))
        .whenComplete(
            (unused, failure) -> {
              breakdown.compareAndSet(null, failure);
              window.release();
            });
  }

  private void count(int stream, Outcome outcome, long dueNanos) {
    total.add(outcome, dueNanos);
    byOperation.get(stream).add(outcome, dueNanos);
    if (outcome.failure() != null && failures.size() < FAILURES_KEPT) {
      failures.add(nameOf(stream) + ": " + outcome.failure());
    }
  }

  private String nameOf(int stream) {
    return traffic.streams().get(stream).operation().name();
  }

  private LoadReport report(double seconds) {
    int scale = settings.loadScale();
    return new LoadReport(
        seconds,
        scale,
        total.figures("all", seconds, scale),
        IntStream.range(0, byOperation.size())
            .mapToObj(stream -> byOperation.get(stream).figures(nameOf(stream), seconds, scale))
            .toList(),
        requests.byPartition().entrySet().stream()
            .sorted(Comparator.comparingInt(entry -> Integer.parseInt(entry.getKey())))
            .map(entry -> entry.getValue().figures(entry.getKey(), seconds, scale))
            .toList(),
        failures.stream().sorted().toList());
  }
}
