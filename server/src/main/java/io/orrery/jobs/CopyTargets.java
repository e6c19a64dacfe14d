package io.orrery.jobs;

import io.orrery.client.ContainerName;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.NewContainer;
import io.orrery.engine.catalog.Offer;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.engine.format.StoreKeys;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.SystemProperties;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.KeyPathSearch;
import io.orrery.partition.Throughput;
import io.orrery.store.Cursor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the two ends of a new copy, and creates the destination if there is none. */
final class CopyTargets {
  private final Engine engine;
  private final Catalog catalog;
  private final CopyRequest request;

  CopyTargets(Engine engine, CopyRequest request) {
    this.engine = engine;
    this.catalog = engine.catalog();
    this.request = request;
  }

  Container source() {
    ContainerName name = name("source", request.source());
    return find(name).orElseThrow(() -> Container.notFound(name.database(), name.container()));
  }

  Container destination(Container source) {
    ContainerName name = name("destination", request.destination());
    KeyDefinition key = wantedKey();
    Container existing = find(name).orElse(null);
    if (existing == null) {
      return create(name, source, key);
    }
    if (existing == source) {
      throw Failure.BAD_REQUEST.because(
          "A container cannot be copied onto itself, nor its key changed. Name a new container.");
    }
    if (existing.definition().secondaryIndex() != null) {
      throw Failure.BAD_REQUEST.because("%s is a secondary index, and so is read-only.", name);
    }
    if (key != null && !key.paths().equals(existing.key().paths())) {
      throw Failure.CONFLICT.because(
          "%s has the partition key %s, not %s, and a key cannot be changed. Copy to another"
              + " container.",
          name, existing.key(), key);
    }
    return existing;
  }

  private static ContainerName name(String role, @Nullable String text) {
    try {
      return ContainerName.parse(Objects.requireNonNullElse(text, ""));
    } catch (IllegalArgumentException e) {
      throw Failure.BAD_REQUEST.because("Give the %s as database/container.", role);
    }
  }

  private Optional<Container> find(ContainerName name) {
    return catalog.database(name.database()).flatMap(each -> each.container(name.container()));
  }

  private @Nullable KeyDefinition wantedKey() {
    List<String> paths = request.partitionKey();
    if (paths == null) {
      return null;
    }
    JsonArray written = JsonArray.ofStrings(paths.stream().map(String::valueOf).toList());
    return KeyDefinition.fromJson(
        JsonObject.builder()
            .put("paths", written)
            .put("kind", paths.size() > 1 ? "MultiHash" : "Hash")
            .put("version", 2)
            .build());
  }

  private Container create(ContainerName name, Container source, @Nullable KeyDefinition key) {
    JsonObject.Builder json =
        SecondaryIndex.removedFrom(source.definition().json()).toBuilder()
            .put("id", name.container());
    if (key != null) {
      checkSomeItemHas(key, source);
      json.put("partitionKey", key.toJson());
    }
    var container =
        new NewContainer(
            ContainerDefinition.parse(json.build()),
            throughput(source),
            null,
            source.state().scale());
    JsonObject database = JsonObject.builder().put("id", name.database()).build();
    return catalog.createContainer(
        catalog.database(name.database()).orElseGet(() -> catalog.createDatabase(database, null)),
        container);
  }

  private @Nullable Throughput throughput(Container source) {
    Integer asked = request.throughput();
    if (asked != null) {
      return Throughput.initial(Throughput.Mode.MANUAL, asked);
    }
    return source
        .offer()
        .filter(Offer::chosen)
        .map(offer -> Throughput.initial(offer.throughput().mode(), offer.throughput().ru()))
        .orElse(null);
  }

  /** A misspelt path would put every item in one logical partition, for good. */
  private void checkSomeItemHas(KeyDefinition key, Container source) {
    var search = new KeyPathSearch(key);
    try (ContainerView view = engine.reader().view(source);
        Cursor items = view.scanByHash(StoreKeys.Table.ITEMS, HashInterval.ALL)) {
      boolean searching = true;
      while (searching && items.next()) {
        searching = search.offer(SystemProperties.strip(StoredItem.wrap(items.value()).parse()));
      }
    }
    Optional<String> complaint = search.complaint();
    if (complaint.isPresent()) {
      throw Failure.BAD_REQUEST.because("%s", complaint.get());
    }
  }
}
