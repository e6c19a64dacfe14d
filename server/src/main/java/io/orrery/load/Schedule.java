package io.orrery.load;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a load, in order. Each kind comes at its exact rate, one at a random moment
 * within each of its turns, so that kinds do not fall into step with one another.
 */
final class Schedule {
  private static final double NANOS_PER_SECOND = 1e9;

  private final SplittableRandom random;
  private final double seconds;
  private final PriorityQueue<Turn> turns =
      new PriorityQueue<>(Comparator.comparingLong(Turn::dueNanos));

  record Turn(int stream, double perSecond, long number, long dueNanos) {}

  Schedule(List<Double> rates, double seconds, SplittableRandom random) {
    this.random = random;
    this.seconds = seconds;
    for (int stream = 0; stream < rates.size(); stream++) {
      plan(stream, rates.get(stream), 0);
    }
  }

  private void plan(int stream, double perSecond, long number) {
    double due = (number + random.nextDouble()) / perSecond;
    if (due < seconds) {
      turns.add(new Turn(stream, perSecond, number, (long) (due * NANOS_PER_SECOND)));
    }
  }

  /** The next turn, or null at the end. */
  @Nullable Turn next() {
    Turn turn = turns.poll();
    if (turn != null) {
      plan(turn.stream(), turn.perSecond(), turn.number() + 1);
    }
    return turn;
  }
}
