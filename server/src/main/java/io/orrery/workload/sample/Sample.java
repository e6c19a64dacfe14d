package io.orrery.workload.sample;

import io.orrery.model.JsonObject;
import io.orrery.model.PropertyPath;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** Items picked at random from all that there are, in their original order. For one thread. */
public final class Sample {
  private static final int MAX_ITEMS = 10_000;

  /** Parsed items take about ten times their text. */
  private static final long MAX_BYTES = 16 << 20;

  private final List<SampleItem> items;

  private final Map<PropertyPath, Column> columns = new HashMap<>();

  private record Pick(double lot, long ordinal, SampleItem item) {}

  private Sample(List<SampleItem> items) {
    this.items = items;
  }

  /** The same items always give the same sample. */
  public static Sample of(ItemSupply supply) {
    var lottery = new Lottery();
    supply.forEach(lottery::offer);
    List<SampleItem> items =
        lottery.picks.stream()
            .sorted(Comparator.comparingLong(Pick::ordinal))
            .map(Pick::item)
            .toList();
    return new Sample(items);
  }

  public List<SampleItem> items() {
    return items;
  }

  public int size() {
    return items.size();
  }

  public Column column(PropertyPath path) {
    return columns.computeIfAbsent(path, unused -> new Column(path, items));
  }

  /** Keeps the items that drew the lowest lots, as many as there is room for. */
  private static final class Lottery {
    private final SplittableRandom random = new SplittableRandom(1);
    private final PriorityQueue<Pick> picks =
        new PriorityQueue<>(Comparator.comparingDouble(pick -> -pick.lot()));
    private double lowestRefused = 1;
    private long offered;
    private long bytes;

    void offer(JsonObject json) {
      double lot = random.nextDouble();
      offered++;
      if (lot >= lowestRefused) {
        return;
      }
      SampleItem item = SampleItem.of(json);
      picks.add(new Pick(lot, offered, item));
      bytes += item.bytes();
      while (picks.size() > MAX_ITEMS || (bytes > MAX_BYTES && picks.size() > 1)) {
        Pick dropped = picks.remove();
        bytes -= dropped.item().bytes();
        lowestRefused = dropped.lot();
      }
    }
  }
}
