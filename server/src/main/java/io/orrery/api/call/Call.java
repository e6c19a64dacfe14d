package io.orrery.api.call;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Catalog;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.format.Stamp;
import io.orrery.engine.metering.Meter;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import io.orrery.script.Scripts;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One authorized request, with its meter and the resources that it names. */
public final class Call {
  private final Request request;
  private final Engine engine;
  private final @Nullable Scripts scripts;
  private final Meter meter;
  private @Nullable Container container;

  /** A call that only finds the resources that a request names, and so runs no script. */
  public Call(Request request, Engine engine, Meter meter) {
    this(request, engine, null, meter);
  }

  public Call(Request request, Engine engine, @Nullable Scripts scripts, Meter meter) {
    this.request = request;
    this.engine = engine;
    this.scripts = scripts;
    this.meter = meter;
  }

  public Request request() {
    return request;
  }

  public Engine engine() {
    return engine;
  }

  public Scripts scripts() {
    return Objects.requireNonNull(scripts, "this call runs no script");
  }

  public Meter meter() {
    return meter;
  }

  public ResourcePath path() {
    return request.path();
  }

  public Headers headers() {
    return request.headers();
  }

  public JsonObject body() {
    return Json.parseObject(request.body());
  }

  /** The body of a request to Orrery's own API. */
  public <T extends Record> T body(Class<T> type) {
    return JsonRecords.parse(request.body(), type);
  }

  /** The database that the path names, by name or by rid. */
  public Database database() {
    String id = path().id(0);
    Catalog catalog = engine.catalog();
    return (path().isByRid() ? catalog.databaseByRid(id) : catalog.database(id))
        .orElseThrow(() -> missing(0, Catalog.databaseNotFound(id)));
  }

  /** The container that the path names, provided that it is the one the client has in mind. */
  public Container container() {
    if (container == null) {
      container = findContainer();
    }
    return container;
  }

  private Container findContainer() {
    Database database = database();
    String id = path().id(1);
    Optional<Container> found =
        path().isByRid()
            ? engine.catalog().containerByRid(id).filter(each -> each.database() == database)
            : database.container(id);
    Container current =
        found.orElseThrow(() -> missing(1, Container.notFound(database.name(), id)));
    checkRid(current, Header.ROUTED_CONTAINER_RID, Failure.NAME_CACHE_STALE);
    checkRid(current, Header.INTENDED_CONTAINER_RID, Failure.CONTAINER_RID_MISMATCH);
    return current;
  }

  private void checkRid(Container current, Header cachedRid, Failure failure) {
    if (!headers().get(cachedRid).map(current.rid()::equals).orElse(true)) {
      throw failure.because(
          "The container '%s' was deleted and created again. Read it again and retry.",
          current.name());
    }
  }

  /** A missing owner has a sub-status; the missing resource itself has none. */
  private RequestException missing(int depth, RequestException ownerNotFound) {
    boolean isTarget = path().steps().size() == 2 * depth + 2;
    return isTarget ? ownerNotFound.withSubstatus(0) : ownerNotFound;
  }

  /** The container, if the handler got as far as finding it. */
  public Optional<Container> foundContainer() {
    return Optional.ofNullable(container);
  }

  /** The key or key prefix in the request's header. */
  public Optional<PartitionKey> keyHeader() {
    return headers().get(Header.PARTITION_KEY).map(PartitionKey::parse);
  }

  /** The logical partition of a point operation, which must give every level of the key. */
  public LogicalKey key() {
    Container owner = container();
    PartitionKey key =
        keyHeader()
            .filter(given -> given.size() > 0)
            .or(this::impliedKey)
            .orElseThrow(
                () ->
                    Failure.KEY_MISMATCH.because(
                        "This operation needs the partition key (%s) in the header %s.",
                        owner.key(), Header.PARTITION_KEY.wireName()));
    LogicalKey located = owner.key().locate(key);
    Scopes.checkReaches(this, located);
    return located;
  }

  /** The key that an empty one stands for, in a container that was made without a key. */
  public Optional<PartitionKey> impliedKey() {
    return container().definition().hasSystemKey()
        ? Optional.of(PartitionKey.of(UNDEFINED))
        : Optional.empty();
  }

  public @Nullable String ifMatch() {
    return headers().get(Header.IF_MATCH).orElse(null);
  }

  /** Refuses the request if it has an If-Match condition that this version does not meet. */
  public void checkIfMatch(Stamp current) {
    if (!headers().get(Header.IF_MATCH).map(current::matches).orElse(true)) {
      throw Failure.PRECONDITION_FAILED.because(
          "The resource has changed since you read it. Read it again and retry.");
    }
  }

  /** Whether the client says that it already has this version. */
  public boolean alreadyHas(Stamp current) {
    return headers().get(Header.IF_NONE_MATCH).map(current::matches).orElse(false);
  }

  /** The most items that a page may hold. */
  public int pageSize() {
    return PageSize.of(headers());
  }
}
