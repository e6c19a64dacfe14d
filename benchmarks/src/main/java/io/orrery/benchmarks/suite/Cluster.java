package io.orrery.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.FixedRate;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Request;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.benchmarks.harness.Wrk;
import io.orrery.cli.cluster.NodeProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Two nodes on three Ignite nodes, all on this machine, beside a single server. */
public final class Cluster implements Benchmark {
  private static final int IGNITE_NODES = 3;
  private static final int IGNITE_PORT = 19_800;
  private static final int PARTITIONS = 4;
  private static final int CONNECTIONS = 64;
  private static final int STEADY_RATE = 20;

  @Override
  public void run(Run run) throws Exception {
    run.report().moveTo("cluster.md", "Measured speed");
    Orders orders = Orders.of(run.size(2_000, 200));
    Map<String, List<Request>> loads = new LinkedHashMap<>();
    loads.put("Point reads", orders.randomRequests(orders::read));
    loads.put("Selective filter", QueryShape.FILTER.requests(orders));
    loads.put(
        "Creates", orders.randomRequests(order -> Creates.create(orders, order, Request.SERIAL)));

    Orrery single = orders.seed(run.orrery(), PARTITIONS);
    Map<String, Figure> alone = new HashMap<>();
    for (Map.Entry<String, List<Request>> load : loads.entrySet()) {
      alone.put(load.getKey(), Wrk.rate(single, load.getValue(), CONNECTIONS, run.seconds(4)));
    }
    FixedRate readsAlone = steady(run, single, loads, "Point reads");
    FixedRate createsAlone = FixedRate.run(single, paced(orders, run), STEADY_RATE, run.seconds(5));
    single.stop();

    List<NodeProcess> ignite = new ArrayList<>();
    try {
      startIgnite(run, ignite);
      String addresses = String.join(",", NodeProcess.igniteAddresses(IGNITE_NODES, IGNITE_PORT));
      Orrery asked = run.orrery("--cluster", addresses);
      Orrery other = run.orrery("--cluster", addresses);
      orders.seed(asked, PARTITIONS);
      List<Long> processes = new ArrayList<>(List.of(asked.pid(), other.pid()));
      ignite.forEach(node -> processes.add(node.pid()));
      for (Map.Entry<String, List<Request>> load : loads.entrySet()) {
        Wrk.drive(asked, load.getValue(), CONNECTIONS, run.seconds(8));
        long[] before = cpuMicros(processes);
        Wrk.Result result = Wrk.drive(asked, load.getValue(), CONNECTIONS, run.seconds(8));
        run.report()
            .ratio(
                load.getKey(),
                result.rate(),
                "a single server",
                requireNonNull(alone.get(load.getKey())),
                Target.NONE);
        reportWork(run, before, cpuMicros(processes), result.answered());
      }
      reportLatency(run, "Point reads", steady(run, asked, loads, "Point reads"), readsAlone);
      reportLatency(
          run,
          "Creates",
          FixedRate.run(asked, paced(orders, run), STEADY_RATE, run.seconds(5)),
          createsAlone);
    } finally {
      ignite.forEach(NodeProcess::kill);
    }
    run.report()
        .note("All requests go to one node, which forwards those of the other's partitions.");
  }

  private static FixedRate steady(
      Run run, Orrery server, Map<String, List<Request>> loads, String name)
      throws InterruptedException {
    return FixedRate.run(server, requireNonNull(loads.get(name)), STEADY_RATE, run.seconds(5));
  }

  private static List<Request> paced(Orders orders, Run run) {
    return IntStream.range(0, STEADY_RATE * (5 + (int) run.seconds(5).toSeconds()))
        .mapToObj(i -> Creates.create(orders, orders.get(i % orders.count()), "paced-" + i))
        .toList();
  }

  private static void reportLatency(Run run, String name, FixedRate cluster, FixedRate single) {
    for (int percentile : List.of(50, 99)) {
      String measure = "%s at %d a second, p%d".formatted(name, STEADY_RATE, percentile);
      run.report()
          .ratio(
              measure,
              cluster.latency(percentile),
              "a single server",
              single.latency(percentile),
              Target.NONE);
    }
  }

  private static void startIgnite(Run run, List<NodeProcess> nodes)
      throws IOException, InterruptedException {
    // The launcher builds the cluster's modules for this command.
    Processes.output(Orrery.launcher("cluster", "--help"));
    for (int number = 0; number < IGNITE_NODES; number++) {
      nodes.add(NodeProcess.ignite(run.newDirectory(), number, IGNITE_NODES, IGNITE_PORT));
    }
    for (NodeProcess node : nodes) {
      node.ready();
    }
  }

  private static long[] cpuMicros(List<Long> processes) {
    return processes.stream()
        .map(
            pid ->
                ProcessHandle.of(pid)
                    .flatMap(process -> process.info().totalCpuDuration())
                    .orElseThrow())
        .mapToLong(time -> time.toNanos() / 1000)
        .toArray();
  }

  private static void reportWork(Run run, long[] before, long[] after, long requests) {
    double[] each =
        IntStream.range(0, before.length)
            .mapToDouble(i -> (double) (after[i] - before[i]) / requests)
            .toArray();
    double ignite = Arrays.stream(each).skip(2).average().orElseThrow();
    run.report()
        .figure("CPU per request: the node that is asked", new Figure(each[0], " µs"), Target.NONE);
    run.report().figure("CPU per request: the other node", new Figure(each[1], " µs"), Target.NONE);
    run.report()
        .figure("CPU per request: each Ignite node", new Figure(ignite, " µs"), Target.NONE);
  }
}
