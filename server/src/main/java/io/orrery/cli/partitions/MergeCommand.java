package io.orrery.cli.partitions;

import io.orrery.cli.common.Text;
import io.orrery.client.PartitionClient;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.LayoutFigures;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code orrery merge}. */
@Command(name = "merge", description = "Merge neighbouring physical partitions.")
public final class MergeCommand extends LayoutCommand {
  @Option(
      names = "--to",
      paramLabel = "N",
      description =
          "Leave N, lowering the throughput to fit. Default: as few as the throughput and the"
              + " data need.")
  private @Nullable Integer to;

  @Option(names = "--dry-run", description = "Show the result, and change nothing.")
  private boolean dryRun;

  @Override
  LayoutChange change(PartitionClient partitions) {
    return partitions.merge(to, dryRun);
  }

  @Override
  String summary(LayoutChange change) {
    LayoutFigures before = change.before();
    LayoutFigures after = change.after();
    String count = Text.count(before.ranges().size(), "physical partition");
    if (after.ranges().size() == before.ranges().size()) {
      return to != null || before.ranges().size() == 1
          ? Text.format("Nothing to merge: the container has %s.", count)
          : Text.format(
              "Nothing to merge: its %,d RU/s and its data need all %s. Lower the throughput"
                  + " first, or give --to.",
              before.throughput(), count);
    }
    String merged =
        Text.format(
            "%s %s into %d", dryRun ? "Would merge" : "Merged", count, after.ranges().size());
    if (after.throughput() == before.throughput()) {
      return merged + ".";
    }
    return Text.format(
        "%s, and %s the throughput from %,d to %,d RU/s to fit.",
        merged, dryRun ? "lower" : "lowered", before.throughput(), after.throughput());
  }
}
