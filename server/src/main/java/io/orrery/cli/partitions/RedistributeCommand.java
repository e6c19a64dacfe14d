package io.orrery.cli.partitions;

import io.orrery.cli.common.Text;
import io.orrery.client.PartitionClient;
import io.orrery.partition.report.LayoutChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code orrery redistribute}. */
@Command(name = "redistribute", description = "Move RU/s between physical partitions.")
public final class RedistributeCommand extends LayoutCommand {
  private static final Pattern TARGET = Pattern.compile("(\\d{1,9})=(\\d{1,9})");

  @Parameters(
      index = "1..*",
      paramLabel = "RANGE=RU",
      description = "The RU/s of a range. Those not named share the rest.")
  private List<String> given = new ArrayList<>();

  @Option(names = "--equal", description = "Give every range the same again.")
  private boolean equal;

  @Override
  LayoutChange change(PartitionClient partitions) {
    if (given.isEmpty() != equal) {
      throw wrongUsage("Give either RANGE=RU, such as 0=5000, or --equal.");
    }
    Map<Integer, Integer> targets = new HashMap<>();
    for (String text : given) {
      Matcher target = TARGET.matcher(text);
      if (!target.matches()) {
        throw wrongUsage("'%s' is not a range id and its RU/s, such as 0=5000.", text);
      }
      if (targets.put(Integer.valueOf(target.group(1)), Integer.valueOf(target.group(2))) != null) {
        throw wrongUsage("Range %s is named twice.", target.group(1));
      }
    }
    return partitions.redistribute(targets);
  }

  @Override
  String summary(LayoutChange change) {
    return Text.format(
        equal ? "Divided %,d RU/s equally." : "Redistributed %,d RU/s.",
        change.after().throughput());
  }
}
