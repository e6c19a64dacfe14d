package io.orrery.demo;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.OrreryClient;
import io.orrery.model.PropertyPath;
import io.orrery.model.Words;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.PartitionKey;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.ReportOptions;
import java.util.Arrays;
import java.util.List;

/**
 * Where a scenario is played.
 *
 * @param client one that does not retry a 429
 */
public record Stage(OrreryClient client, Audience audience, Pace pace) {
  public static final String DATABASE = "demo";

  /** Each request counts this many times, so that a few hundred a second fill a budget. */
  public static final int LOAD_SCALE = 20;

  /** A scaled container with a key such as {@code /a,/b}, in place of any of the same name. */
  public Exhibit newContainer(String name, String keyPaths, int throughput) {
    var paths = Arrays.stream(keyPaths.split(",")).map(PropertyPath::parse).toList();
    var key = KeyDefinition.of(paths);
    client.createDatabase(DATABASE, new Headers());
    ContainerClient container = client.container(new ContainerName(DATABASE, name));
    container.key().ifPresent(earlier -> container.delete());
    container.create(
        key,
        new Headers()
            .set(Header.OFFER_THROUGHPUT, throughput)
            .set(
                Header.INITIAL_PARTITIONS,
                Throughput.initial(Throughput.Mode.MANUAL, throughput).partitionsNeeded())
            .set(Header.STORAGE_SCALE, Tenants.STORAGE_SCALE)
            .set(Header.LOAD_SCALE, LOAD_SCALE));
    return new Exhibit(container, key, pace);
  }

  public void say(String template, Object... facts) {
    audience.hear(Words.format(template, facts));
  }

  /** Shows the partitions, with their use during the last spell of traffic. */
  public PartitionReport show(Exhibit exhibit) {
    var options = new ReportOptions(Exhibit.SECONDS, 3, null, PartitionKey.of());
    PartitionReport report = exhibit.partitions().report(options);
    audience.see(report);
    return report;
  }

  public void show(Outcome outcome, String refusal) {
    audience.see(List.of("Tenant", "Writes", "Accepted", refusal), outcome.rows());
  }
}
