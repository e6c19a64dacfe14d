package io.orrery.benchmarks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Times work that is done one piece after another. */
public final class Timing {
  /** Something to time. */
  public interface Work {
    void run() throws Exception;
  }

  private Timing() {}

  public static Duration of(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public static Duration median(int rounds, Work work) throws Exception {
    return medianOf(rounds, () -> of(work));
  }

  /** The median of rounds that each say how long they took. */
  public static Duration medianOf(int rounds, Callable<Duration> round) throws Exception {
    List<Duration> times = new ArrayList<>();
    for (int i = 0; i < rounds; i++) {
      times.add(round.call());
    }
    times.sort(null);
    return times.get(rounds / 2);
  }

  /** The rate of requests sent one at a time: for slow ones, where a backlog would distort it. */
  public static Figure oneAtATime(Server server, List<Request> requests) throws Exception {
    try (var connection = new PlainConnection(server)) {
      return Figure.rate(requests.size(), connection.time(requests));
    }
  }
}
