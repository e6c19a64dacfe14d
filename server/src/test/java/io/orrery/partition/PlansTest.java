package io.orrery.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.model.JsonNumber;
import io.orrery.model.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlansTest {
  private static final long GB = Limits.GIGABYTE;

  private static List<SizedRange> sized(long... bytes) {
    List<KeyRange> ranges = RangeMap.equalRanges(HashScheme.V2, bytes.length).ranges();
    return IntStream.range(0, bytes.length)
        .mapToObj(i -> new SizedRange(ranges.get(i), bytes[i]))
        .toList();
  }

  private static List<Long> groupSizes(MergePlan plan) {
    return plan.groups().stream()
        .map(group -> group.stream().mapToLong(SizedRange::bytes).sum())
        .toList();
  }

  private static List<Double> budgets(RangeMap map, int totalRu) {
    return map.ranges().stream().map(range -> map.budgetOf(range, totalRu)).toList();
  }

  @Test
  void aMergeJoinsNeighboursByTheirData() {
    assertThat(groupSizes(MergePlan.exactly(sized(0, 0, 9, 0, 4, 5, 0, 8), 3)))
        .containsExactly(9L, 9L, 8L);
  }

  @Test
  void aMergeLeavesNoEmptyPartitionWhenThereIsDataForEach() {
    var random = new SplittableRandom(3);
    for (int round = 0; round < 300; round++) {
      long[] bytes = random.longs(12, -3000, 3000).map(n -> n < 0 ? 0 : n + 200).toArray();
      int holding = (int) Arrays.stream(bytes).filter(n -> n > 0).count();
      int wanted = 1 + random.nextInt(Math.max(1, holding));
      MergePlan plan = MergePlan.exactly(sized(bytes), wanted);
      assertThat(plan.groups().stream().flatMap(List::stream)).isEqualTo(sized(bytes));
      assertThat(groupSizes(plan)).as(Arrays.toString(bytes)).hasSize(wanted).doesNotContain(0L);
    }
  }

  @Test
  void aMergeMakesNoPartitionAboveFortyGigabytes() {
    List<SizedRange> ranges = sized(45 * GB, 15 * GB, 15 * GB, 30 * GB);
    assertThat(groupSizes(MergePlan.atLeast(ranges, 1))).containsExactly(45 * GB, 30 * GB, 30 * GB);
    assertThatThrownBy(() -> MergePlan.exactly(ranges, 2)).hasMessageContaining("at least 3");
  }

  @ParameterizedTest
  @EnumSource
  void theMedianIsTheMostEvenCutBetweenTwoKeys(HashScheme scheme) {
    var random = new SplittableRandom(5);
    for (int round = 0; round < 100; round++) {
      TreeMap<KeyHash, Long> sizes = new TreeMap<>();
      for (int i = 2 + random.nextInt(20); i > 0; i--) {
        var user = JsonNumber.of(random.nextLong(1L << 40));
        PartitionKey key =
            scheme == HashScheme.HIERARCHICAL
                ? PartitionKey.of(JsonNumber.of(random.nextInt(2)), user)
                : PartitionKey.of(user);
        sizes.put(scheme.hash(key), 1 + random.nextLong(1L << random.nextInt(16)));
      }
      long total = sum(sizes);
      var finder = new MedianFinder(scheme, total);
      sizes.forEach(finder::offer);
      long best =
          sizes.tailMap(sizes.firstKey(), false).keySet().stream()
              .mapToLong(cut -> Math.abs(total - 2 * sum(sizes.headMap(cut))))
              .min()
              .orElseThrow();
      long firstChild = sum(sizes.headMap(finder.median().orElseThrow()));
      assertThat(Math.abs(total - 2 * firstChild)).as("round %d", round).isEqualTo(best);
    }
  }

  private static long sum(Map<KeyHash, Long> sizes) {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  @Test
  void redistributionKeepsTheTotalAndLaterChangesKeepTheShares() {
    RangeMap map =
        Redistribution.apply(RangeMap.equalRanges(HashScheme.V2, 3), 6000, Map.of(1, 4000));
    assertThat(budgets(map, 6000)).containsExactly(1000.0, 4000.0, 1000.0);
    assertThat(budgets(Redistribution.fitted(map, 12_000), 12_000))
        .containsExactly(2000.0, 8000.0, 2000.0);
    assertThat(budgets(Redistribution.fitted(map, 24_000), 24_000))
        .containsExactly(7000.0, 10_000.0, 7000.0);
  }

  @Test
  void redistributionRefusesWhatCannotBe() {
    RangeMap map = RangeMap.equalRanges(HashScheme.V2, 3);
    assertThatThrownBy(() -> Redistribution.apply(map, 3000, Map.of(0, 3000)))
        .hasMessageContaining("add up to 3000");
    assertThatThrownBy(() -> Redistribution.apply(map, 30_000, Map.of(0, 11_000)))
        .hasMessageContaining("from 1 to 10000");
    assertThatThrownBy(() -> Redistribution.apply(map, 30_000, Map.of(0, 1000)))
        .hasMessageContaining("would get 14500");
    assertThatThrownBy(() -> Redistribution.apply(map, 3000, Map.of(7, 100)))
        .hasMessageContaining("no physical partition 7");
  }

  @Test
  void theMinimumThroughputFollowsStorageAndTheHighestEver() {
    Throughput raised = Throughput.DEFAULT.changedTo(100_000, 0);
    assertThat(raised.minimum(0)).isEqualTo(1000);
    assertThat(raised.minimum(1550 * GB)).isEqualTo(1600);
    assertThat(raised.changedTo(1000, 0).switchedTo(Throughput.Mode.AUTOSCALE, 0).ru())
        .isEqualTo(10_000);
    for (int invalid : new int[] {900, 1050, 1_000_100, -100}) {
      assertThatThrownBy(() -> raised.changedTo(invalid, 0))
          .hasMessageContaining("from 1000 to 1000000, in steps of 100");
    }
  }
}
