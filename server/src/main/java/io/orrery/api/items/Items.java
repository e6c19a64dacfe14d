package io.orrery.api.items;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.Engine;
import io.orrery.engine.cleanup.PartitionDeletion;
import io.orrery.engine.format.StoredItem;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.items.ItemResult;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.operations.ItemOperation;
import io.orrery.engine.operations.ItemPatch;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.model.Limits;
import io.orrery.model.protocol.Header;
import io.orrery.partition.LogicalKey;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Point operations on items. */
public final class Items {
  /** Room for the system properties that an item carries when it is read and sent back. */
  private static final int SYSTEM_PROPERTY_BYTES = 512;

  private Items() {}

  public static Response read(Call call) {
    LogicalKey key = call.key();
    String ifNoneMatch = call.headers().get(Header.IF_NONE_MATCH).orElse("");
    StoredItem item =
        call.engine()
            .reader()
            .read(call.container(), key, id(call, key), ifNoneMatch, call.meter());
    return describe(
        item,
        call.alreadyHas(item.stamp())
            ? Response.empty(Response.NOT_MODIFIED)
            : Response.of(Response.OK, item.json()));
  }

  public static CompletableFuture<Response> create(Call call) {
    return write(call, call.key(), new ItemOperation.Create(item(call)));
  }

  public static CompletableFuture<Response> upsert(Call call) {
    return write(call, call.key(), new ItemOperation.Upsert(item(call), call.ifMatch()));
  }

  public static CompletableFuture<Response> replace(Call call) {
    LogicalKey key = call.key();
    return write(call, key, new ItemOperation.Replace(id(call, key), item(call), call.ifMatch()));
  }

  public static CompletableFuture<Response> patch(Call call) {
    LogicalKey key = call.key();
    ItemPatch patch = ItemPatch.parse(Json.parse(call.request().body()));
    return write(call, key, new ItemOperation.Patch(id(call, key), patch, call.ifMatch()));
  }

  public static CompletableFuture<Response> delete(Call call) {
    LogicalKey key = call.key();
    return write(call, key, new ItemOperation.Delete(id(call, key), call.ifMatch()));
  }

  /** Deletes all the items under a partition key. */
  public static Response deleteAll(Call call) {
    if (!call.path().id(2).equalsIgnoreCase("partitionkeydelete")) {
      throw Failure.BAD_REQUEST.because("Orrery serves nothing at %s.", call.path());
    }
    LogicalKey key = call.key();
    Engine engine = call.engine();
    Meter spare = engine.metering().newMeter(Meter.Terms.EXEMPT);
    try (ContainerView view = engine.reader().view(call.container())) {
      PartitionDeletion.run(view, key, engine.writer(), call.meter(), spare);
    }
    return Response.empty(Response.OK);
  }

  /** Whether the client has asked not to be sent the items that it writes. */
  public static boolean wantsNoItem(Call call) {
    return call.headers().get(Header.PREFER).orElse("").contains("return=minimal");
  }

  /** Whether the request asks for a trigger to run. */
  public static boolean namesTriggers(Call call) {
    return call.headers().has(Header.PRE_TRIGGERS) || call.headers().has(Header.POST_TRIGGERS);
  }

  private static CompletableFuture<Response> write(
      Call call, LogicalKey key, ItemOperation operation) {
    if (namesTriggers(call)) {
      Optional<String> pre = call.headers().get(Header.PRE_TRIGGERS);
      Optional<String> post = call.headers().get(Header.POST_TRIGGERS);
      return call.scripts()
          .write(call.container(), key, call.meter(), operation, pre, post)
          .thenApply(done -> respond(call, operation, done.result(), done.responseBody()));
    }
    return call.engine()
        .writer()
        .transact(call.container(), key, call.meter(), operation::applyTo)
        .thenApply(result -> respond(call, operation, result, JsonUndefined.UNDEFINED));
  }

  /** The answer to a write. Its body is the item, unless a trigger has set another. */
  private static Response respond(
      Call call, ItemOperation operation, ItemResult result, JsonValue otherBody) {
    if (operation instanceof ItemOperation.Delete) {
      return Response.empty(Response.NO_CONTENT);
    }
    int status = result.created() ? Response.CREATED : Response.OK;
    StoredItem item = result.item();
    if (wantsNoItem(call)) {
      return describe(item, Response.empty(status));
    }
    return describe(
        item, Response.of(status, otherBody.isDefined() ? Json.toBytes(otherBody) : item.json()));
  }

  private static Response describe(StoredItem item, Response response) {
    return response
        .with(Header.ETAG, item.stamp().etag())
        .with(Header.ITEM_LSN, item.position().lsn());
  }

  private static JsonObject item(Call call) {
    int length = call.request().body().length;
    if (length > Limits.ITEM_BYTES + SYSTEM_PROPERTY_BYTES) {
      throw Failure.TOO_LARGE.because("The request is %d bytes long; the limit is 2 MB.", length);
    }
    return call.body();
  }

  /** The id of the item that the path names, directly or by its rid. */
  static String id(Call call, LogicalKey key) {
    String name = call.path().id(2);
    return call.path().isByRid() ? call.engine().reader().idOf(call.container(), key, name) : name;
  }
}
