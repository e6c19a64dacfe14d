package io.orrery.benchmarks.suite;

import io.orrery.benchmarks.harness.Benchmark;
import io.orrery.benchmarks.harness.Figure;
import io.orrery.benchmarks.harness.Orders;
import io.orrery.benchmarks.harness.Orrery;
import io.orrery.benchmarks.harness.Processes;
import io.orrery.benchmarks.harness.Run;
import io.orrery.benchmarks.harness.Target;
import io.orrery.model.protocol.AccountKey;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Azure's Java SDK in Direct mode against the same in gateway mode, both over TLS. */
public final class DirectMode implements Benchmark {
  private static final Path SDK_BUILD = Run.ROOT.resolve("sdk-tests/target");

  @Override
  public void run(Run run) throws Exception {
    Orders orders = Orders.of(run.size(20_000, 500));
    Orrery orrery = orders.seed(run.orrery("--throttle", "never"), 3);
    Path files = run.newDirectory();
    Path certificate = files.resolve("orrery.pem");
    try (InputStream in =
        orrery.endpoint().resolve("/_explorer/emulator.pem").toURL().openStream()) {
      Files.copy(in, certificate);
    }

    String rates =
        Processes.output(
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // The optimising compiler would work on the SDK for the whole run.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms512m",
                "-cp",
                SDK_BUILD.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(SDK_BUILD.resolve("classpath")).strip(),
                "io.orrery.sdk.SdkLoad",
                "https://" + orrery.endpoint().getAuthority(),
                AccountKey.WELL_KNOWN,
                certificate.toString(),
                orders.writeTo(files.resolve("orders.jsonl")).toString(),
                Long.toString(run.seconds(10).toMillis())));

    for (String line : rates.lines().toList()) {
      String[] cells = line.split("\t", -1);
      Target target = cells[0].startsWith("Point reads") ? Target.atLeast(1) : Target.NONE;
      run.report().ratio(cells[0] + ", Direct", rate(cells[1]), "gateway", rate(cells[2]), target);
    }
    run.report().note("The SDK shares the cores with the server, and takes most of them.");
  }

  private static Figure rate(String perSecond) {
    return new Figure(Double.parseDouble(perSecond), "/s");
  }
}
