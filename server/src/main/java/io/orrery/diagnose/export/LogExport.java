package io.orrery.diagnose.export;

import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.ReportOptions;
import io.orrery.partition.report.RequestLog;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * An export under way. It covers the requests from its creation until it is closed, provided that
 * {@link #collect()} is called every second or so, and the largest keys at both ends.
 */
public final class LogExport implements Closeable {
  private static final ReportOptions LARGEST =
      new ReportOptions(1, ReportOptions.MAX_TOP, null, PartitionKey.of());

  private final ContainerClient container;
  private final LogFolder folder;
  private final ResourcePath log;
  private PartitionReport report;
  private long rows;
  private long dropped;

  /**
   * What was exported, with the facts that a diagnosis cannot read from logs.
   *
   * @param requests one that visits several partitions counts on each
   * @param dropped those that came faster than they could be collected
   */
  public record Summary(
      List<String> files,
      long requests,
      long dropped,
      int throughput,
      Throughput.Mode mode,
      int physicalPartitions,
      long bytes) {}

  /**
   * Starts an export.
   *
   * @param legacy whether to write the older {@code AzureDiagnostics} table
   */
  public LogExport(ContainerClient container, Path directory, boolean json, boolean legacy)
      throws IOException {
    this.container = container;
    report = new PartitionClient(container).report(LARGEST);
    folder = new LogFolder(directory, container.name(), json, legacy);
    RequestLog started =
        container
            .client()
            .call(Verb.POST, container.name().orreryPath("logs"))
            .as(RequestLog.class);
    log = container.name().orreryPath("logs", started.id());
    writeSizes(started.millis());
  }

  public void collect() throws IOException {
    write(container.client().get(log, RequestLog.class));
  }

  private void write(RequestLog unread) throws IOException {
    for (RequestLog.Entry entry : unread.entries()) {
      folder.add(entry);
    }
    rows += unread.entries().size();
    dropped += unread.dropped();
  }

  private void writeSizes(long millis) throws IOException {
    for (PartitionReport.LargeKey large : report.largest()) {
      if (large.key().size() == report.partitionKey().size()) {
        folder.add(large, millis);
      }
    }
  }

  public Summary summary() {
    return new Summary(
        folder.files().stream().map(Path::toString).toList(),
        rows,
        dropped,
        report.throughput().ru(),
        report.throughput().mode(),
        report.partitions().size(),
        report.partitions().stream().mapToLong(each -> each.range().bytes()).sum());
  }

  @Override
  public void close() throws IOException {
    try (folder) {
      RequestLog last = container.client().call(Verb.DELETE, log).as(RequestLog.class);
      write(last);
      report = new PartitionClient(container).report(LARGEST);
      writeSizes(last.millis());
    }
  }
}
