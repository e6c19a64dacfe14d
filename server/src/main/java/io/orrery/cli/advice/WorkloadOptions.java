package io.orrery.cli.advice;

import io.orrery.advisor.report.AdviceRequest;
import io.orrery.cli.common.CommandException;
import io.orrery.cli.common.StorageSize;
import io.orrery.model.JsonObject;
import io.orrery.partition.Price;
import io.orrery.workload.Workload;
import io.orrery.workload.WorkloadReader;
import io.orrery.workload.WorkloadWriter;
import io.orrery.workload.traffic.Keying;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The workload that advice rests on, and the figures that can be given without a file. */
final class WorkloadOptions {
  @Option(
      names = "--workload",
      paramLabel = "FILE",
      description = "A workload in YAML or JSON. Default: a container's recording.")
  private @Nullable Path file;

  @Option(
      names = "--no-workload",
      description = "Leave the recording out: judge storage and write spread only.")
  private boolean none;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Operations a second in all. Default: the workload's, or 100 for a recording.")
  private @Nullable Double rate;

  @Option(names = "--throughput", paramLabel = "RU", description = "The RU/s in production.")
  private @Nullable Long throughput;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "The physical partitions to start from. Default: Azure's rule.")
  private @Nullable Long partitions;

  @Option(names = "--items", paramLabel = "N", description = "The number of items in production.")
  private @Nullable Long items;

  @Option(
      names = "--storage",
      paramLabel = "SIZE",
      converter = StorageSize.class,
      description = "Or its size, such as 200GB.")
  private @Nullable Long storage;

  @Option(names = "--months", paramLabel = "N", description = "How far to look ahead. Default: 24.")
  private @Nullable Long months;

  /** The file's workload, with the options in place of what it states. */
  Workload workload() throws IOException {
    if (none && file != null) {
      throw new CommandException("Give --workload or --no-workload, not both.");
    }
    Workload stated = file == null ? Workload.NONE : WorkloadReader.read(file);
    JsonObject.Builder json = WorkloadWriter.toJson(stated.withOperations(List.of())).toBuilder();
    if (storage != null) {
      json.remove("items").put("storage", storage.longValue());
    }
    override(json, "throughput", throughput);
    override(json, "partitions", partitions);
    override(json, "items", items);
    override(json, "months", months);
    Workload workload =
        WorkloadReader.fromJson(json.build(), "the options").withOperations(stated.operations());
    return rate == null ? workload : workload.atRate(rate);
  }

  /** Whether the user named a workload, or asked for none. */
  boolean isChosen() {
    return none || file != null;
  }

  boolean hasRate() {
    return rate != null;
  }

  private static void override(JsonObject.Builder json, String name, @Nullable Long value) {
    if (value != null) {
      json.put(name, value.longValue());
    }
  }

  AdviceRequest request(List<Keying> candidates, boolean search, Price price) throws IOException {
    List<String> keys = candidates.stream().map(Keying::toString).toList();
    return new AdviceRequest(
        WorkloadWriter.toJson(workload()),
        !none,
        rate,
        keys,
        search,
        price.dollarsPerHundredRuHour());
  }
}
