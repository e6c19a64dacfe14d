package io.orrery.advisor.verdict;

import io.orrery.advisor.forecast.Capacity;
import io.orrery.advisor.report.Candidate;
import io.orrery.client.ContainerName;
import io.orrery.model.Shell;
import io.orrery.workload.traffic.Keying;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The commands that act on advice.
 *
 * @param source null if the items are in files, for which the commands hold a placeholder
 */
public record Commands(@Nullable ContainerName source) {
  public String copy(Keying keying, Candidate.@Nullable Usage usage) {
    String copy = command("copy", keying, "-by-");
    if (usage == null) {
      return copy;
    }
    if (!usage.loadFirst() || !Objects.equals(usage.leastThroughput(), usage.throughput())) {
      return copy + " --throughput " + usage.throughput();
    }
    return "%s --throughput %d && orrery throughput %s %d"
        .formatted(
            copy,
            Capacity.MANUAL_RU_PER_PARTITION,
            destination(keying, "-by-"),
            usage.throughput());
  }

  String index(Keying keying, int throughput) {
    return command("index", keying, "-index-") + " --throughput " + throughput;
  }

  private String command(String verb, Keying keying, String infix) {
    return String.join(
        " ",
        "orrery",
        verb,
        Shell.word(from()),
        destination(keying, infix),
        "--partition-key",
        Shell.word(keying.toString()));
  }

  private String from() {
    return source == null ? "DB/CONTAINER" : source.toString();
  }

  private String destination(Keying keying, String infix) {
    String levels =
        keying.source().paths().stream()
            .map(path -> path.lastName().replaceAll("[^\\p{L}\\p{N}]", ""))
            .collect(Collectors.joining("-"));
    return Shell.word(from() + infix + levels);
  }
}
