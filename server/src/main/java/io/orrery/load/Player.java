package io.orrery.load;

import io.orrery.client.ContainerClient;
import io.orrery.client.Reply;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.model.SystemProperties;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.sql.BoundQuery;
import io.orrery.workload.Action;
import io.orrery.workload.sample.Edits;
import io.orrery.workload.traffic.Keying;
import io.orrery.workload.traffic.OperationTraffic;
import io.orrery.workload.traffic.Subject;
import io.orrery.workload.traffic.Traffic;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plays single operations. One thread starts them. */
final class Player {
  private static final String ID_PREFIX = "load-";
  private static final Headers QUIET = new Headers().set(Header.PREFER, "return=minimal");
  private static final Headers UNMETERED =
      new Headers().setAll(QUIET).set(Header.SKIP_BUDGET, "true");

  private final ContainerClient container;
  private final Keying keying;
  private final Traffic traffic;
  private final Requests requests;
  private final boolean keepCreated;
  private final SplittableRandom random;
  private final Set<JsonValue> hotIds;

  /** Unseeded, so that no id meets one that an earlier load kept. */
  private final SplittableRandom ids = new SplittableRandom();

  Player(
      ContainerClient container,
      Keying keying,
      Traffic traffic,
      Requests requests,
      boolean keepCreated,
      SplittableRandom random) {
    this.container = container;
    this.keying = keying;
    this.traffic = traffic;
    this.requests = requests;
    this.keepCreated = keepCreated;
    this.random = random;
    this.hotIds = traffic.hotValues(PropertyPath.ID);
  }

  CompletableFuture<Outcome> play(OperationTraffic stream) {
    Action action = stream.operation().action();
    Subject subject = draw(stream);
    if (!keying.needsQuery(action)) {
      return onItem(action, subject);
    }
    BoundQuery query =
        stream.query().orElseThrow().about(subject.json(), () -> draw(stream).json());
    CompletableFuture<Outcome> found = requests.query(query);
    if (!action.writes()) {
      return found;
    }
    JsonObject copy = copyOf(subject);
    return found.thenCompose(
        outcome ->
            outcome.succeeded()
                ? delete(copy).thenApply(outcome::plus)
                : CompletableFuture.completedFuture(outcome));
  }

  private Subject draw(OperationTraffic stream) {
    return traffic.subjects().get(stream.demand().subjectAt(random.nextDouble()));
  }

  private CompletableFuture<Outcome> onItem(Action action, Subject subject) {
    if (action instanceof Action.Read) {
      return subject.stored() || hotIds.contains(subject.json().get("id"))
          ? read(subject.json())
          : onCopy(copyOf(subject), this::read);
    }
    if (action instanceof Action.Update update) {
      return update(subject, update.changed());
    }
    if (action instanceof Action.Delete) {
      return delete(copyOf(subject));
    }
    return create(Stream.generate(() -> copyOf(subject)).limit(action.itemsAdded()).toList());
  }

  private CompletableFuture<Outcome> read(JsonObject item) {
    return requests.send(
        () -> container.readItem(keying.keyOf(item), item.requiredString("id"), new Headers()));
  }

  private CompletableFuture<Outcome> update(Subject subject, List<PropertyPath> changed) {
    if (subject.stored() && hotIds.contains(subject.json().get("id"))) {
      return rewrite(subject.json());
    }
    // An item cannot be replaced by one with another key or id, so those paths keep their values.
    List<PropertyPath> free =
        changed.stream()
            .filter(path -> !path.equals(PropertyPath.ID) && !keying.dependsOn(path))
            .toList();
    return onCopy(copyOf(subject), copy -> replace(Edits.changed(copy, free), QUIET));
  }

  /** A copy of a hot item could fall on another partition, so the item is written back as it is. */
  private CompletableFuture<Outcome> rewrite(JsonObject item) {
    long start = System.nanoTime();
    return container
        .readItem(keying.keyOf(item), item.requiredString("id"), UNMETERED)
        .thenCompose(
            current -> {
              if (!current.isSuccess()) {
                return CompletableFuture.completedFuture(Outcome.of(current));
              }
              long preparation = System.nanoTime() - start;
              Headers unchanged =
                  new Headers()
                      .set(Header.IF_MATCH, current.headers().get(Header.ETAG).orElseThrow());
              return replace(current.json(), unchanged)
                  .thenApply(outcome -> outcome.soonerBy(preparation));
            });
  }

  private CompletableFuture<Outcome> replace(JsonObject item, Headers options) {
    return requests.send(() -> container.replaceItem(keying.keyOf(item), item, options));
  }

  private CompletableFuture<Outcome> delete(JsonObject copy) {
    return onCopy(copy, item -> requests.send(() -> remove(item, new Headers())));
  }

  /** Creates items in one transaction if they share a key, and otherwise one by one. */
  private CompletableFuture<Outcome> create(List<JsonObject> items) {
    boolean together =
        items.size() > 1 && items.stream().map(keying::keyOf).distinct().count() == 1;
    CompletableFuture<Outcome> created =
        together
            ? requests.batch(keying.keyOf(items.get(0)), items)
            : Requests.all(
                items.stream()
                    .map(
                        item ->
                            requests.send(
                                () -> container.createItem(keying.keyOf(item), item, QUIET)))
                    .toList());
    return keepCreated
        ? created
        : created.thenCompose(outcome -> outcome.ru() == 0 ? created : tidy(items, outcome));
  }

  /** Stores a copy without charge, works on it, and removes it without charge. */
  private CompletableFuture<Outcome> onCopy(
      JsonObject copy, Function<JsonObject, CompletableFuture<Outcome>> work) {
    long start = System.nanoTime();
    return container
        .createItem(keying.keyOf(copy), copy, UNMETERED)
        .thenCompose(
            stored -> {
              if (!stored.isSuccess()) {
                return CompletableFuture.completedFuture(Outcome.of(stored));
              }
              long preparation = System.nanoTime() - start;
              return work.apply(copy)
                  .thenCompose(outcome -> tidy(List.of(copy), outcome.soonerBy(preparation)));
            });
  }

  private CompletableFuture<Outcome> tidy(List<JsonObject> copies, Outcome outcome) {
    CompletableFuture<?>[] removals =
        copies.stream().map(copy -> remove(copy, UNMETERED)).toArray(CompletableFuture<?>[]::new);
    return CompletableFuture.allOf(removals).thenApply(unused -> outcome);
  }

  private CompletableFuture<Reply> remove(JsonObject copy, Headers options) {
    return container.deleteItem(keying.keyOf(copy), copy.requiredString("id"), options);
  }

  /** An item like the subject, with an id and unique keys of its own. */
  private JsonObject copyOf(Subject subject) {
    var id = new JsonString(ID_PREFIX + HexFormat.of().toHexDigits(ids.nextLong()));
    JsonObject copy = Edits.with(SystemProperties.strip(subject.json()), PropertyPath.ID, id);
    for (List<PropertyPath> uniqueKey : traffic.workload().uniqueKeys()) {
      PropertyPath path =
          uniqueKey.stream()
              .filter(each -> !keying.dependsOn(each))
              .findFirst()
              .orElse(uniqueKey.get(0));
      copy = Edits.with(copy, path, id);
    }
    return keying.prepare(copy);
  }
}
