package io.orrery.cli.serve;

import io.orrery.engine.EngineSettings;
import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.catalog.Scale;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.engine.metering.ThrottleMode;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Consistency;
import picocli.CommandLine.Option;

/** The options that decide how partitions behave. */
final class EngineOptions {
  @Option(
      names = "--throttle",
      paramLabel = "WHEN",
      description =
          "Which containers are held to their RU/s: provisioned (those given a throughput; the"
              + " default), always or never.")
  ThrottleMode throttle = ThrottleMode.PROVISIONED;

  @Option(
      names = "--storage-scale",
      paramLabel = "N",
      description = "In new containers, count each stored byte N times towards size limits.")
  int storageScale = 1;

  @Option(
      names = "--load-scale",
      paramLabel = "N",
      description = "In new containers, count each request N times against budgets.")
  int loadScale = 1;

  @Option(
      names = "--partition-ru",
      paramLabel = "N",
      description =
          "Start a manual container with one physical partition per N RU/s (default 10000;"
              + " Azure uses 6000).")
  int partitionRu = Limits.PHYSICAL_PARTITION_RU;

  @Option(names = "--burst", description = "Let partitions below 3,000 RU/s bank unused units.")
  boolean burst;

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description = "The account's consistency level: ${COMPLETION-CANDIDATES} (default Session).")
  Consistency consistency = Consistency.SESSION;

  EngineSettings toSettings() {
    var scale = new Scale(storageScale, loadScale);
    return new EngineSettings(
        throttle, new Provisioning(partitionRu, burst, scale), IndexSettings.DEFAULT, consistency);
  }
}
