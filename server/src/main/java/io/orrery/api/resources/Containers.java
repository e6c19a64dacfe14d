package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.ContainerDefinition;
import io.orrery.engine.catalog.ContainerState;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.NewContainer;
import io.orrery.engine.catalog.Scale;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.RequestUnits;
import java.util.List;

/** Operations on containers. */
public final class Containers {
  private Containers() {}

  public static Response create(Call call) {
    Database database = call.database();
    Catalog catalog = call.engine().catalog();
    Headers headers = call.headers();
    Scale usual = catalog.provisioning().defaultScale();
    var request =
        new NewContainer(
            ContainerDefinition.parse(call.body()),
            Offers.askedFor(headers),
            headers.integer(Header.INITIAL_PARTITIONS).orElse(null),
            new Scale(
                headers.integer(Header.STORAGE_SCALE).orElse(usual.storage()),
                headers.integer(Header.LOAD_SCALE).orElse(usual.load())));
    Container container = catalog.createContainer(database, request);
    call.meter().addUnbudgeted(RequestUnits.CONTAINER_METADATA);
    return ownedBy(
        database, Response.resource(Response.CREATED, json(container, container.state())));
  }

  public static Response read(Call call) {
    Container container = call.container();
    ContainerState state = container.state();
    call.meter().addUnbudgeted(RequestUnits.CONTAINER_METADATA);
    Response response = Resources.read(call, json(container, state), state.stamp());
    if (call.headers().isTrue(Header.POPULATE_QUOTA)) {
      Quota.addTo(response.headers(), container);
    }
    return ownedBy(container.database(), response);
  }

  public static Response list(Call call) {
    Database database = call.database();
    var feed = new MetadataFeed(database.rid(), "DocumentCollections");
    database.containers().forEach(each -> feed.add(each.serial(), json(each, each.state())));
    return ownedBy(database, feed.page(call));
  }

  /** Always empty: only writes in several regions can conflict. */
  public static Response conflicts(Call call) {
    return new MetadataFeed(call.container().rid(), "Conflicts").page(call);
  }

  @SuppressWarnings("DoNotCallSuggester") // A handler whose only answer is a 404.
  public static Response conflict(Call call) {
    throw Failure.NOT_FOUND.because(
        "'%s' has no conflicts: there is one write region.", call.container().name());
  }

  public static Response replace(Call call) {
    Container container = call.container();
    JsonObject given = call.body();
    ContainerDefinition current = container.definition();
    if (current.itemsCanExpire()
        && current.replacedBy(given).defaultTtl() != current.defaultTtl()) {
      // An item that has expired but is still stored would come back under a longer time to live.
      call.engine().housekeeper().sweep();
    }
    ContainerState replaced =
        container.exclusively(
            () -> {
              call.checkIfMatch(container.state().stamp());
              ContainerDefinition definition = container.definition().replacedBy(given);
              Stamp stamp = Stamp.next(call.engine().clock());
              ContainerState next = container.state().withDefinition(definition, stamp);
              call.engine().catalog().update(container, next);
              return next;
            });
    call.meter().addUnbudgeted(RequestUnits.METADATA_REPLACE);
    return ownedBy(container.database(), Response.resource(Response.OK, json(container, replaced)));
  }

  public static Response delete(Call call) {
    Container container = call.container();
    call.checkIfMatch(container.state().stamp());
    call.engine().catalog().deleteContainer(container);
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.empty(Response.NO_CONTENT);
  }

  /** The Java SDK makes a container's link from its owner's, and reads the change feed there. */
  private static Response ownedBy(Database database, Response response) {
    return response
        .with(Header.OWNER_PATH, ResourcePath.of("dbs", database.name()).encoded())
        .with(Header.OWNER_RID, database.rid());
  }

  private static JsonObject json(Container container, ContainerState state) {
    JsonObject.Builder json = state.definition().json().toBuilder();
    List<JsonObject> indexes =
        container.database().indexesOf(container).stream()
            .map(
                each -> JsonObject.builder().put("id", each.name()).put("_rid", each.rid()).build())
            .toList();
    if (!indexes.isEmpty()) {
      json.put("materializedViews", JsonArray.copyOf(indexes));
    }
    return Resources.stamped(json, container.rid(), container.selfLink(), state.stamp())
        .put("_docs", "docs/")
        .put("_sprocs", "sprocs/")
        .put("_triggers", "triggers/")
        .put("_udfs", "udfs/")
        .put("_conflicts", "conflicts/")
        .build();
  }
}
