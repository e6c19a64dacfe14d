package io.orrery.demo;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.report.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A container in a demo, and the traffic that a scenario sends to it. */
public record Exhibit(ContainerClient container, KeyDefinition key, Pace pace) {
  /** How long each spell of traffic lasts. */
  public static final int SECONDS = 3;

  public PartitionClient partitions() {
    return new PartitionClient(container);
  }

  /** Writes items as fast as they go, outside the budgets. */
  public Outcome load(List<JsonObject> items) {
    return outcome(items, send(items, new Headers().set(Header.SKIP_BUDGET, "true")));
  }

  /** Writes a batch at the start of each second, against the budgets, and retries nothing. */
  public Outcome drive(Supplier<List<JsonObject>> eachSecond) {
    List<List<JsonObject>> batches = Stream.generate(eachSecond).limit(SECONDS).toList();
    List<Reply> replies = new ArrayList<>();
    for (List<JsonObject> batch : batches) {
      pace.awaitNextSecond();
      replies.addAll(send(batch, new Headers()));
    }
    return outcome(batches.stream().flatMap(List::stream).toList(), replies);
  }

  /** Runs a query to its end, outside the budgets. */
  public Explanation explain(String sql) {
    JsonObject query = JsonObject.builder().put("query", sql).build();
    Headers options =
        new Headers().set(Header.SKIP_BUDGET, "true").set(Header.MAX_ITEM_COUNT, 1000);
    return partitions().explain(query, options);
  }

  private List<Reply> send(List<JsonObject> items, Headers options) {
    List<CompletableFuture<Reply>> replies =
        items.stream().map(item -> container.createItem(key.keyOf(item), item, options)).toList();
    return replies.stream().map(OrreryClient::await).toList();
  }

  private static Outcome outcome(List<JsonObject> items, List<Reply> replies) {
    SortedMap<String, Tally> byTenant = new TreeMap<>();
    for (int i = 0; i < items.size(); i++) {
      String tenant = items.get(i).string(Tenants.TENANT).orElse("");
      byTenant.merge(tenant, Tally.of(replies.get(i)), Tally::plus);
    }
    return new Outcome(byTenant);
  }
}
