package io.orrery.cli.data;

import io.orrery.client.Bulk;
import io.orrery.client.ContainerClient;
import io.orrery.files.Location;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Stores items in bulk, a few requests at a time, and tells a tally what became of each, in the
 * order in which they were given. Items with the same id and key are stored in that order too. One
 * thread uses it; a failure that is no fault of an item is thrown there.
 */
final class ItemSender {
  /** The statuses that blame the item. Any other failure would strike the next item too. */
  private static final Set<Integer> ITEM_AT_FAULT = Set.of(400, 403, 409, 413);

  private static final int CREATED = 201;
  private static final int REQUESTS_UNDER_WAY = 8;

  private record Identity(PartitionKey key, JsonValue id) {}

  private record Item(Identity identity, JsonObject json, Location location) {}

  private record Group(Bulk request, List<Item> items, Set<Identity> identities) {}

  private final ContainerClient container;
  private final Headers options;
  private final boolean replace;
  private final ImportTally tally;
  private final Deque<Group> underWay = new ArrayDeque<>();
  private Group filling;

  ItemSender(ContainerClient container, Headers options, boolean replace, ImportTally tally) {
    this.container = container;
    this.options = new Headers().setAll(options).set(Header.PREFER, "return=minimal");
    this.replace = replace;
    this.tally = tally;
    this.filling = newGroup();
  }

  private Group newGroup() {
    return new Group(new Bulk(container, options), new ArrayList<>(), new HashSet<>());
  }

  void send(PartitionKey key, JsonObject item, Location location) {
    byte[] operation = replace ? Bulk.upsert(item) : Bulk.create(item);
    while (!filling.request().offer(operation)) {
      dispatch();
    }
    var identity = new Identity(key, item.get("id"));
    filling.items().add(new Item(identity, item, location));
    filling.identities().add(identity);
  }

  /** Waits until every item has been answered. */
  void finish() {
    if (!filling.items().isEmpty()) {
      dispatch();
    }
    while (!underWay.isEmpty()) {
      settle(underWay.remove());
    }
  }

  /** The server keeps the order within a request, but not between requests. */
  private void dispatch() {
    while (underWay.size() >= REQUESTS_UNDER_WAY
        || underWay.stream().anyMatch(this::sharesAnItem)) {
      settle(underWay.remove());
    }
    filling.request().send();
    underWay.add(filling);
    filling = newGroup();
  }

  private boolean sharesAnItem(Group earlier) {
    return !Collections.disjoint(earlier.identities(), filling.identities());
  }

  private void settle(Group group) {
    List<Bulk.Result> results = group.request().results();
    Iterator<Bulk.Result> existing = readConflicting(group.items(), results).iterator();
    for (int i = 0; i < results.size(); i++) {
      Item item = group.items().get(i);
      Bulk.Result result = results.get(i);
      if (result.isSuccess()) {
        tally.stored(result.status() == CREATED, result.charge());
      } else if (isConflict(result) && existing.next().item() instanceof JsonObject stored) {
        settleConflict(item, SystemProperties.strip(stored));
      } else if (ITEM_AT_FAULT.contains(result.status())) {
        tally.failed(item.location(), result.message());
      } else {
        throw result.asFailure();
      }
    }
  }

  private static boolean isConflict(Bulk.Result result) {
    return result.status() == Failure.CONFLICT.status();
  }

  /** For each conflict, the item with that id. There is none if a unique key was the cause. */
  private List<Bulk.Result> readConflicting(List<Item> items, List<Bulk.Result> results) {
    var reads = new Bulk(container, options);
    for (int i = 0; i < results.size(); i++) {
      if (isConflict(results.get(i))) {
        Item item = items.get(i);
        reads.add(Bulk.read(item.identity().key(), item.json().requiredString("id")));
      }
    }
    return results.stream().anyMatch(ItemSender::isConflict) ? reads.send().results() : List.of();
  }

  private void settleConflict(Item item, JsonObject existing) {
    // Compared as text, since values that differ past a double's precision count as equal.
    if (existing.toString().equals(item.json().toString())) {
      tally.unchanged();
    } else {
      tally.failed(
          item.location(),
          "A different item already has the id %s and this key. Add --replace to overwrite it."
              .formatted(item.json().get("id")));
    }
  }
}
