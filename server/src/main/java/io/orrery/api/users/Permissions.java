package io.orrery.api.users;

import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.api.auth.ResourceTokens;
import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.resources.MetadataFeed;
import io.orrery.api.resources.Resources;
import io.orrery.api.users.UserResources.Change;
import io.orrery.engine.access.Grant;
import io.orrery.engine.access.Permission;
import io.orrery.engine.access.User;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.Names;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.RequestUnits;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Operations on a user's permissions. Each answer carries new tokens. */
public final class Permissions {
  private static final int DEFAULT_TOKEN_SECONDS = 3600;
  private static final int MIN_TOKEN_SECONDS = 600;
  private static final int MAX_TOKEN_SECONDS = 24 * 3600;

  private final ResourceTokens tokens;

  public Permissions(ResourceTokens tokens) {
    this.tokens = tokens;
  }

  public Response create(Call call) {
    String name = Names.of(call.body());
    boolean upserts = call.headers().isTrue(Header.IS_UPSERT);
    return store(call, user -> user.permission(each -> upserts && each.name().equals(name)));
  }

  public Response replace(Call call) {
    return store(call, user -> Optional.of(find(call, user)));
  }

  private Response store(Call call, Function<User, Optional<Permission>> replaced) {
    String name = Names.of(call.body());
    Grant grant = Grants.parse(call.body(), call.database(), call.engine());
    Stamp stamp = Stamp.next(call.engine().clock());
    return UserResources.change(
        call,
        users -> {
          User user = UserResources.find(call, users);
          Optional<Permission> old = replaced.apply(user);
          old.ifPresent(permission -> call.checkIfMatch(permission.stamp()));
          var permission =
              new Permission(
                  old.map(Permission::serial).orElse(users.nextSerial()), name, stamp, grant);
          return Change.stored(
              users.with(user.with(permission)), json(call, user, permission), old.isPresent());
        });
  }

  public Response read(Call call) {
    User user = UserResources.find(call, call.database().state().users());
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    return Response.resource(Response.OK, json(call, user, find(call, user)));
  }

  public Response list(Call call) {
    User user = UserResources.find(call, call.database().state().users());
    var feed = new MetadataFeed(UserResources.rid(call.database(), user), "Permissions");
    user.permissions().forEach(each -> feed.add(each.serial(), json(call, user, each)));
    return feed.page(call);
  }

  public Response delete(Call call) {
    return UserResources.change(
        call,
        users -> {
          User user = UserResources.find(call, users);
          Permission permission = find(call, user);
          call.checkIfMatch(permission.stamp());
          return Change.deleted(users.with(user.without(permission)));
        });
  }

  private static Permission find(Call call, User user) {
    String id = call.path().id(2);
    boolean byRid = call.path().isByRid();
    return user.permission(
            each -> id.equals(byRid ? rid(call.database(), user, each) : each.name()))
        .orElseThrow(() -> Failure.NOT_FOUND.because("The permission '%s' does not exist.", id));
  }

  private static String rid(Database database, User user, Permission permission) {
    return ResourceId.permission(database.state().serial(), user.serial(), permission.serial());
  }

  private JsonObject json(Call call, User user, Permission permission) {
    Database database = call.database();
    Grant grant = permission.grant();
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", permission.name())
            .put("permissionMode", grant.writes() ? "All" : "Read")
            .put("resource", grant.link())
            .put(Grants.KEY, grant.key() == null ? UNDEFINED : grant.key().toJson());
    String rid = rid(database, user, permission);
    String selfLink = UserResources.selfLink(database, user) + "permissions/" + rid + "/";
    return Resources.stamped(json, rid, selfLink, permission.stamp())
        .put("_token", tokens.issue(database, user, permission, tokenLife(call)))
        .build();
  }

  private static Duration tokenLife(Call call) {
    int seconds = call.headers().integer(Header.TOKEN_EXPIRY).orElse(DEFAULT_TOKEN_SECONDS);
    if (seconds < MIN_TOKEN_SECONDS || seconds > MAX_TOKEN_SECONDS) {
      throw Failure.BAD_REQUEST.because(
          "A resource token can last from %d to %d seconds.", MIN_TOKEN_SECONDS, MAX_TOKEN_SECONDS);
    }
    return Duration.ofSeconds(seconds);
  }
}
