package io.orrery.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
  private static final int SECOND = 1000;

  /** Offers requests of one price evenly through a second, and returns the units admitted. */
  private static double offer(Budget budget, int second, int requests, double ru) {
    double served = 0;
    for (int i = 0; i < requests; i++) {
      served +=
          tryOne(budget, (long) second * SECOND + (long) i * SECOND / requests, ru, Priority.HIGH);
    }
    return served;
  }

  private static double tryOne(Budget budget, long now, double ru, Priority priority) {
    if (budget.admit(now, priority) > 0) {
      return 0;
    }
    budget.charge(now, ru, priority);
    return ru;
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 5.52, 333, 2500})
  void servesItsRateUnderOverloadWhateverARequestCosts(double ru) {
    var budget = new Budget(400, false, 0);
    double served = IntStream.range(0, 200).mapToDouble(s -> offer(budget, s, 1000, ru)).sum();
    assertThat(served / 200).isBetween(400.0, 420.0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRetryTimeIsTheFirstMomentOfAdmission(boolean burst) {
    var random = new SplittableRandom(7);
    var budget = new Budget(400, burst, 0);
    long now = 0;
    int refusals = 0;
    for (int step = 0; step < 5000; step++) {
      long wait = budget.admit(now, Priority.HIGH);
      if (wait > 0) {
        refusals++;
        assertThat(budget.admit(now + wait - 1, Priority.HIGH)).as("step %d", step).isPositive();
        now += wait;
        assertThat(budget.admit(now, Priority.HIGH)).as("step %d", step).isZero();
      }
      budget.charge(now, random.nextInt(10) == 0 ? random.nextInt(9000) : 20, Priority.HIGH);
      now += random.nextInt(100) == 0 ? 60 * SECOND : random.nextInt(50);
    }
    assertThat(refusals).isGreaterThan(100);
  }

  @Test
  void idleSecondsAreLost() {
    assertThat(offer(new Budget(400, false, 0), 600, 5000, 1)).isEqualTo(400);
  }

  @Test
  void burstBanksFiveMinutesAndSpendsThemAtThreeThousandASecond() {
    var budget = new Budget(100, true, 0);
    List<Double> served =
        IntStream.range(600, 612).mapToObj(second -> offer(budget, second, 5000, 1)).toList();
    assertThat(served.subList(0, 10)).containsOnly(3000.0);
    assertThat(served.subList(10, 12)).containsExactly(1100.0, 100.0);
  }

  @Test
  void aLargePartitionHasNoBurst() {
    assertThat(offer(new Budget(4000, true, 0), 600, 9000, 1)).isEqualTo(4000);
  }

  @Test
  void lowPriorityGetsOnlyWhatHighPriorityLeaves() {
    var budget = new Budget(400, false, 0);
    double high = 0;
    double low = 0;
    for (int second = 0; second < 5; second++) {
      high = 0;
      low = 0;
      for (int millis = 0; millis < 900; millis++) {
        long now = (long) second * SECOND + millis;
        low += tryOne(budget, now, 1, Priority.LOW);
        high += millis % 3 == 0 ? tryOne(budget, now, 1, Priority.HIGH) : 0;
      }
    }
    assertThat(high).isEqualTo(300);
    assertThat(low).isEqualTo(100);
  }

  @Test
  void lowPriorityAloneGetsEverything() {
    var budget = new Budget(400, false, 0);
    assertThat(IntStream.range(0, 900).mapToDouble(i -> tryOne(budget, i, 1, Priority.LOW)).sum())
        .isEqualTo(400);
  }

  @Test
  void aClockThatIsSetBackDoesNotStallIt() {
    var budget = new Budget(400, false, 3600 * SECOND);
    offer(budget, 3600, 1000, 1);
    assertThat(offer(budget, 0, 1000, 1)).isEqualTo(400);
  }
}
