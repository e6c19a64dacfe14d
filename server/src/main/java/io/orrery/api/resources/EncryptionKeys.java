package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.access.EncryptionKey;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.DatabaseState;
import io.orrery.engine.catalog.Names;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.RequestUnits;
import java.util.List;
import java.util.function.Function;

/** Operations on a database's client encryption keys. As in Azure, none can be deleted. */
public final class EncryptionKeys {
  private static final int MAX_KEYS = 20;

  private EncryptionKeys() {}

  public static Response create(Call call) {
    String name = Names.of(call.body());
    EncryptionKey key =
        store(
            call,
            keys -> {
              if (keys.stream().anyMatch(other -> other.name().equals(name))) {
                throw Failure.CONFLICT.because("The encryption key '%s' already exists.", name);
              }
              if (keys.size() == MAX_KEYS) {
                throw Failure.FORBIDDEN.because(
                    "A database can have at most %d encryption keys.", MAX_KEYS);
              }
              return EncryptionKey.parse(keys.size() + 1, stamp(call), call.body());
            });
    call.meter().addUnbudgeted(RequestUnits.METADATA_WRITE);
    return Response.resource(Response.CREATED, json(call.database(), key));
  }

  public static Response replace(Call call) {
    EncryptionKey key =
        store(
            call,
            keys -> {
              EncryptionKey old = find(call, keys);
              call.checkIfMatch(old.stamp());
              return old.rewrapped(stamp(call), call.body());
            });
    call.meter().addUnbudgeted(RequestUnits.METADATA_REPLACE);
    return Response.resource(Response.OK, json(call.database(), key));
  }

  public static Response read(Call call) {
    Database database = call.database();
    EncryptionKey key = find(call, database.state().encryptionKeys());
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    return Resources.read(call, json(database, key), key.stamp());
  }

  public static Response list(Call call) {
    Database database = call.database();
    var feed = new MetadataFeed(database.rid(), "ClientEncryptionKeys");
    database.state().encryptionKeys().forEach(key -> feed.add(key.serial(), json(database, key)));
    return feed.page(call);
  }

  private static EncryptionKey store(Call call, Function<List<EncryptionKey>, EncryptionKey> make) {
    return call.engine()
        .catalog()
        .change(
            call.database(),
            state -> make.apply(state.encryptionKeys()),
            DatabaseState::withEncryptionKey);
  }

  private static Stamp stamp(Call call) {
    return Stamp.next(call.engine().clock());
  }

  private static EncryptionKey find(Call call, List<EncryptionKey> keys) {
    String id = call.path().id(1);
    boolean byRid = call.path().isByRid();
    return keys.stream()
        .filter(key -> id.equals(byRid ? rid(call.database(), key) : key.name()))
        .findAny()
        .orElseThrow(
            () -> Failure.NOT_FOUND.because("The encryption key '%s' does not exist.", id));
  }

  private static String rid(Database database, EncryptionKey key) {
    return ResourceId.encryptionKey(database.state().serial(), key.serial());
  }

  private static JsonObject json(Database database, EncryptionKey key) {
    String rid = rid(database, key);
    String selfLink = database.selfLink() + "clientencryptionkeys/" + rid + "/";
    return Resources.stamped(key.definition().toBuilder(), rid, selfLink, key.stamp()).build();
  }
}
