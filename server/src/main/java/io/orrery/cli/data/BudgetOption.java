package io.orrery.cli.data;

import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import picocli.CommandLine.Option;

/** Whether moving data spends a container's throughput, as an application's requests do. */
final class BudgetOption {
  @Option(
      names = "--throttled",
      description = "Keep to the container's throughput. Default: run at full speed.")
  private boolean throttled;

  Headers headers() {
    return new Headers().set(Header.SKIP_BUDGET, throttled ? null : "true");
  }
}
