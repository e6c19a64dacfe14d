package io.orrery.diagnose.findings;

import io.orrery.diagnose.traffic.ContainerLoad;
import io.orrery.diagnose.traffic.Figures;
import io.orrery.diagnose.traffic.PartitionLoad;
import io.orrery.diagnose.traffic.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A container's heat map, as {@code charts/heatmap.js} takes it. A cell shows the busiest second of
 * its column. The logs give the partitions' order but not their bounds, so all are drawn alike.
 *
 * @param start milliseconds since the epoch
 * @param step milliseconds in a column
 */
public record Heat(
    long start, long step, int columns, List<Band> bands, List<Mark> marks, boolean utc) {
  private static final int MAX_COLUMNS = 240;

  /** One physical partition. */
  public record Band(String id, double from, double to, List<Cell> cells) {}

  /** The share of a budget that was spent, and of requests that were throttled. */
  public record Cell(int column, double share, double throttled) {}

  /** A moment to point out. */
  public record Mark(long time, String label) {}

  public static Heat of(ContainerLoad load) {
    long first = load.first();
    long step = (load.last() - first) / MAX_COLUMNS + 1;
    List<PartitionLoad> partitions = load.everyPartition().toList();
    double height =
        1.0 / Math.max(partitions.size(), load.partitionCount() + load.retired().size());
    List<Band> bands = new ArrayList<>();
    for (PartitionLoad partition : partitions) {
      bands.add(
          new Band(
              Integer.toString(partition.id()),
              bands.size() * height,
              (bands.size() + 1) * height,
              cells(partition, first, step)));
    }
    if (load.partitionCount() > load.partitions().size()) {
      bands.add(new Band("idle", bands.size() * height, 1, List.of()));
    }
    List<Mark> marks =
        load.retired().stream()
            .map(each -> new Mark((each.timeline().last() + 1) * 1000, each.id() + " retired"))
            .toList();
    return new Heat(
        first * 1000, step * 1000, (int) ((load.last() - first) / step + 1), bands, marks, true);
  }

  private static List<Cell> cells(PartitionLoad partition, long first, long step) {
    Timeline timeline = partition.timeline();
    double[] peak = new double[MAX_COLUMNS];
    double[] asked = new double[MAX_COLUMNS];
    double[] throttled = new double[MAX_COLUMNS];
    for (int index = 0; index < timeline.size(); index++) {
      int column = (int) ((timeline.second(index) - first) / step);
      peak[column] = Math.max(peak[column], timeline.ru(index));
      asked[column] += partition.asked(index);
      throttled[column] += timeline.throttled(index);
    }
    return IntStream.range(0, MAX_COLUMNS)
        .filter(column -> asked[column] > 0)
        .mapToObj(
            column ->
                new Cell(
                    column,
                    Figures.rounded(peak[column] / partition.budget(), 3),
                    Figures.rounded(throttled[column] / asked[column], 4)))
        .toList();
  }
}
