package io.orrery.cli.diagnose;

import io.orrery.cli.common.StorageSize;
import io.orrery.cli.common.Text;
import io.orrery.diagnose.survey.Facts;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a user can say of a container that its logs do not. */
final class FactOptions {

  @Option(
      names = "--throughput",
      paramLabel = "RU",
      description = "The container's RU/s, or its autoscale maximum. Default: inferred.")
  private @Nullable Integer throughput;

  @Option(names = "--mode", paramLabel = "MODE", description = "manual (the default) or autoscale.")
  private Throughput.Mode mode = Throughput.Mode.MANUAL;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Its physical partitions, idle ones included. Default: inferred.")
  private @Nullable Integer partitions;

  @Option(
      names = "--storage",
      paramLabel = "SIZE",
      converter = StorageSize.class,
      description = "Its data and index, such as 200GB.")
  private @Nullable Long storedBytes;

  @Option(
      names = "--throttled",
      paramLabel = "PERCENT",
      description = "The share of 429s, if there is no export of CDBDataPlaneRequests.")
  private @Nullable Double throttledPercent;

  @Option(
      names = "--container",
      paramLabel = "DB/CONTAINER",
      description = "Diagnose only this one.")
  private @Nullable String container;

  @Option(names = "--account", paramLabel = "NAME", description = "Read only this account's rows.")
  private @Nullable String account;

  @Option(
      names = "--region",
      paramLabel = "NAME",
      description = "Diagnose this region. Default: the busiest.")
  private @Nullable String region;

  /** What is wrong with the figures, if anything. */
  Optional<String> fault() {
    return outside("--throughput", throughput, 100, Throughput.MAX_RU)
        .or(() -> outside("--partitions", partitions, 1, RangeMap.MAX_RANGES))
        .or(() -> outside("--throttled", throttledPercent, 0, 99));
  }

  static Optional<String> outside(
      String option, @Nullable Number value, double least, double most) {
    boolean fits = value == null || (value.doubleValue() >= least && value.doubleValue() <= most);
    return fits
        ? Optional.empty()
        : Optional.of(Text.format("%s must be from %,.0f to %,.0f.", option, least, most));
  }

  Facts facts() {
    return new Facts(
        throughput,
        mode,
        partitions,
        storedBytes,
        throttledPercent == null ? null : throttledPercent / 100,
        container,
        account,
        region);
  }
}
