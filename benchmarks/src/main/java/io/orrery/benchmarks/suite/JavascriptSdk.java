package io.orrery.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Peer;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Server;
import io.orrery.benchmarks.harness.Target;
import io.orrery.model.JsonRecords;
import io.orrery.model.protocol.AccountKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Azure's JavaScript SDK on Orrery, against the same on the peer. */
public final class JavascriptSdk implements Benchmark {
  private static final Path SDK = Run.ROOT.resolve("sdk-tests/js");

  /** Operations a second, as the script prints them. */
  public record Rates(double reads, double upserts, double queries) {}

  @Override
  public void run(Run run) throws Exception {
    if (Files.notExists(SDK.resolve("node_modules"))) {
      Processes.output(new ProcessBuilder("npm", "ci").directory(SDK.toFile()));
    }
    Orders orders = Orders.of(run.size(20_000, 500));
    Path items = orders.writeTo(run.newDirectory().resolve("orders.jsonl"));
    Rates theirs = rates(run, orders.seed(run.peer()), items);
    Rates ours = rates(run, orders.seed(run.orrery()), items);

    compare(run, "Point reads, 16 at a time", ours.reads(), theirs.reads());
    compare(run, "Upserts, 16 at a time", ours.upserts(), theirs.upserts());
    compare(run, "Selective filter, one at a time", ours.queries(), theirs.queries());
    run.report().note("The SDK runs on one thread, which is what limits it on Orrery.");
  }

  private static Rates rates(Run run, Server server, Path items) throws IOException {
    var node =
        new ProcessBuilder(
            "node",
            "load.js",
            server.endpoint().toString(),
            AccountKey.WELL_KNOWN,
            items.toString(),
            Long.toString(run.seconds(2).toMillis()));
    String output = Processes.output(node.directory(SDK.toFile()));
    server.stop();
    return JsonRecords.parse(output.getBytes(UTF_8), Rates.class);
  }

  private static void compare(Run run, String measure, double ours, double theirs) {
    run.report()
        .ratio(measure, new Figure(ours, "/s"), Peer.NAME, new Figure(theirs, "/s"), Target.NONE);
  }
}
