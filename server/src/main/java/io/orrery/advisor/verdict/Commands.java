package io.orrery.advisor.verdict;

import io.orrery.client.ContainerName;
import io.orrery.model.Shell;
import io.orrery.workload.traffic.Keying;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The commands that act on advice.
 *
 * @param source null if the items are in files, for which the commands hold a placeholder
 */
public record Commands(@Nullable ContainerName source) {
  public String copy(Keying keying, @Nullable Integer throughput) {
    return command("copy", keying, "-by-")
        + (throughput == null ? "" : " --throughput " + throughput);
  }

  String index(Keying keying, int throughput) {
    return command("index", keying, "-index-") + " --throughput " + throughput;
  }

  private String command(String verb, Keying keying, String infix) {
    String from = source == null ? "DB/CONTAINER" : source.toString();
    String levels =
        keying.source().paths().stream()
            .map(path -> path.lastName().replaceAll("[^\\p{L}\\p{N}]", ""))
            .collect(Collectors.joining("-"));
    return String.join(
        " ",
        "orrery",
        verb,
        Shell.word(from),
        Shell.word(from + infix + levels),
        "--partition-key",
        Shell.word(keying.toString()));
  }
}
