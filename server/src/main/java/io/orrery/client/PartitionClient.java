package io.orrery.client;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyHash;
import io.orrery.partition.Throughput;
import io.orrery.partition.report.ExplainedPage;
import io.orrery.partition.report.Explanation;
import io.orrery.partition.report.History;
import io.orrery.partition.report.LayoutChange;
import io.orrery.partition.report.MergeRequest;
import io.orrery.partition.report.PartitionReport;
import io.orrery.partition.report.RedistributeRequest;
import io.orrery.partition.report.ReportOptions;
import io.orrery.partition.report.SplitRequest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Watches and changes a container's physical partitions. Each change returns when it is done. */
public final class PartitionClient {
  private final ContainerClient container;
  private final OrreryClient client;

  public PartitionClient(ContainerClient container) {
    this.container = container;
    this.client = container.client();
  }

  public PartitionReport report() {
    return report(ReportOptions.DEFAULT);
  }

  public PartitionReport report(ReportOptions options) {
    Headers headers =
        ContainerClient.scopedTo(options.prefix())
            .set(Header.SECONDS, options.seconds())
            .set(Header.MAX_ITEM_COUNT, options.top())
            .set(Header.RANGE_ID, Objects.toString(options.range(), ""));
    return read("partitions", headers).as(PartitionReport.class);
  }

  public History history(int seconds) {
    return read("history", new Headers().set(Header.SECONDS, seconds)).as(History.class);
  }

  /** Runs a query to its end, and says where it went. */
  public Explanation explain(JsonObject query, Headers options) {
    Pages pages = client.query(container.name().orreryPath("explain"), query, options);
    return StreamSupport.stream(pages.spliterator(), false)
        .map(page -> page.as(ExplainedPage.class).explanation())
        .reduce(Explanation::plus)
        .orElseThrow();
  }

  private Reply read(String figures, Headers options) {
    ResourcePath path = container.name().orreryPath(figures);
    return OrreryClient.await(client.send(Verb.GET, path, options)).orThrow();
  }

  /** Splits a physical partition at the median of its data. */
  public LayoutChange split(int range) {
    return split(range, null);
  }

  public LayoutChange split(int range, @Nullable KeyHash at) {
    return change("split", new SplitRequest(range, at));
  }

  /** Merges down to a count or, given none, to what the throughput and the data need. */
  public LayoutChange merge(@Nullable Integer to, boolean dryRun) {
    return change("merge", new MergeRequest(to, dryRun));
  }

  /** Gives the named ranges these RU/s and the others the rest; with none named, all the same. */
  public LayoutChange redistribute(Map<Integer, Integer> targets) {
    return change("redistribute", new RedistributeRequest(targets, targets.isEmpty()));
  }

  private LayoutChange change(String action, Record request) {
    ResourcePath path = container.name().orreryPath(action);
    return client.call(Verb.POST, path, request).as(LayoutChange.class);
  }

  /** The offer that pays for the container: its own, or its database's. */
  public Offer offer() {
    return container.offer().or(this::databaseOffer).orElseThrow();
  }

  private Optional<Offer> databaseOffer() {
    ResourcePath database = ResourcePath.of("dbs", container.name().database());
    return client.offerOf(client.call(Verb.GET, database).json());
  }

  /** Switches {@link #offer()} between manual and autoscale. */
  public void switchTo(Throughput.Mode mode) {
    Offer offer = offer();
    Header migration =
        mode == Throughput.Mode.AUTOSCALE ? Header.MIGRATE_TO_AUTOSCALE : Header.MIGRATE_TO_MANUAL;
    Headers headers = new Headers().set(migration, "true");
    client.call(Verb.PUT, offer.path(), headers, Json.toBytes(offer.json()));
  }

  /** Changes the RU/s of {@link #offer()}, in the mode that it has. */
  public void setThroughput(long ru) {
    client.replaceOffer(offer().withThroughput(ru));
  }
}
