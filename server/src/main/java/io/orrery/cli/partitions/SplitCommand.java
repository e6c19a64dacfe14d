package io.orrery.cli.partitions;

import io.orrery.cli.common.Text;
import io.orrery.client.PartitionClient;
import io.orrery.model.RequestException;
import io.orrery.partition.KeyHash;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.RangeFigures;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery split}. */
@Command(name = "split", description = "Split a physical partition in two.")
public final class SplitCommand extends LayoutCommand {
  @Parameters(index = "1", paramLabel = "RANGE", description = "Its id, as 'partitions' shows it.")
  private int range;

  @Option(
      names = "--at",
      paramLabel = "HASH",
      description = "Cut at this hexadecimal hash. Default: the median of the data.")
  private @Nullable String at;

  @Override
  LayoutChange change(PartitionClient partitions) {
    return partitions.split(range, cut());
  }

  private @Nullable KeyHash cut() {
    try {
      return at == null ? null : KeyHash.parse(at);
    } catch (RequestException e) {
      throw wrongUsage("%s", e.getMessage());
    }
  }

  @Override
  String summary(LayoutChange change) {
    int first = change.before().ranges().stream().map(RangeFigures::id).toList().indexOf(range);
    List<RangeFigures> children = change.after().ranges().subList(first, first + 2);
    return Text.format(
        "Split range %d into %d and %d, at %s.",
        range, children.get(0).id(), children.get(1).id(), children.get(1).min());
  }
}
