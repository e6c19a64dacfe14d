package io.orrery.cli.data;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.files.Location;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Stores items, a bounded number at a time, and tells a tally what became of each, in the order in
 * which they were given. Items with the same id and key are stored in that order too. One thread
 * uses it; a failure that is no fault of an item is thrown there.
 */
final class ItemSender {
  /** The statuses that blame the item. Any other failure would strike the next item too. */
  private static final Set<Integer> ITEM_AT_FAULT = Set.of(400, 403, 409, 413, 431);

  private static final int CREATED = 201;

  private record Identity(PartitionKey key, JsonValue id) {}

  private record Sent(
      JsonObject item,
      Location location,
      CompletableFuture<Reply> write,
      CompletableFuture<Reply> existing) {}

  private final ContainerClient container;
  private final Headers options;
  private final boolean replace;
  private final ImportTally tally;
  private final int window;
  private final Map<Identity, Sent> unsettled = new LinkedHashMap<>();

  ItemSender(ContainerClient container, Headers options, boolean replace, ImportTally tally) {
    this.container = container;
    this.options = new Headers().setAll(options).set(Header.PREFER, "return=minimal");
    this.replace = replace;
    this.tally = tally;
    this.window = container.client().settings().connections();
  }

  void send(PartitionKey key, JsonObject item, Location location) {
    var identity = new Identity(key, item.get("id"));
    while (unsettled.size() >= window || unsettled.containsKey(identity)) {
      settleOldest();
    }
    CompletableFuture<Reply> write =
        replace
            ? container.upsertItem(key, item, options)
            : container.createItem(key, item, options);
    CompletableFuture<Reply> existing =
        write.thenCompose(
            reply ->
                reply.status() == Failure.CONFLICT.status()
                    ? container.readItem(key, item.requiredString("id"), readOptions())
                    : write);
    unsettled.put(identity, new Sent(item, location, write, existing));
  }

  private Headers readOptions() {
    return new Headers().setAll(options).set(Header.PREFER, null);
  }

  /** Waits until every item has been answered. */
  void finish() {
    while (!unsettled.isEmpty()) {
      settleOldest();
    }
  }

  private void settleOldest() {
    var oldest = unsettled.values().iterator();
    Sent sent = oldest.next();
    oldest.remove();
    Reply reply = OrreryClient.await(sent.write());
    Reply existing = OrreryClient.await(sent.existing());
    if (reply.isSuccess()) {
      tally.stored(reply.status() == CREATED, reply.charge());
    } else if (existing.isSuccess()) {
      settleConflict(sent, SystemProperties.without(existing.json()));
    } else if (ITEM_AT_FAULT.contains(reply.status())) {
      tally.failed(sent.location(), reply.errorMessage());
    } else {
      reply.orThrow();
    }
  }

  private void settleConflict(Sent sent, JsonObject existing) {
    // Compared as text, since values that differ past a double's precision count as equal.
    if (existing.toString().equals(sent.item().toString())) {
      tally.unchanged();
    } else {
      tally.failed(
          sent.location(),
          "A different item already has the id %s and this key. Add --replace to overwrite it."
              .formatted(sent.item().get("id")));
    }
  }
}
