package io.orrery.api.users;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.resources.MetadataFeed;
import io.orrery.api.resources.Resources;
import io.orrery.engine.access.User;
import io.orrery.engine.access.Users;
import io.orrery.engine.catalog.Database;
import io.orrery.engine.catalog.Names;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.RequestUnits;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Operations on users. */
public final class UserResources {
  private UserResources() {}

  public static Response create(Call call) {
    String name = Names.of(call.body());
    boolean upserts = call.headers().isTrue(Header.IS_UPSERT);
    return store(call, users -> users.find(user -> upserts && user.name().equals(name)));
  }

  public static Response replace(Call call) {
    return store(call, users -> Optional.of(find(call, users)));
  }

  private static Response store(Call call, Function<Users, Optional<User>> replaced) {
    String name = Names.of(call.body());
    Stamp stamp = Stamp.next(call.engine().clock());
    return change(
        call,
        users -> {
          Optional<User> old = replaced.apply(users);
          old.ifPresent(user -> call.checkIfMatch(user.stamp()));
          var user =
              new User(
                  old.map(User::serial).orElse(users.nextSerial()),
                  name,
                  stamp,
                  old.map(User::permissions).orElse(List.of()));
          return Change.stored(users.with(user), json(call.database(), user), old.isPresent());
        });
  }

  public static Response read(Call call) {
    User user = find(call, call.database().state().users());
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    return Resources.read(call, json(call.database(), user), user.stamp());
  }

  public static Response list(Call call) {
    Database database = call.database();
    var feed = new MetadataFeed(database.rid(), "Users");
    database
        .state()
        .users()
        .bySerial()
        .forEach((serial, user) -> feed.add(serial, json(database, user)));
    return feed.page(call);
  }

  public static Response delete(Call call) {
    return change(
        call,
        users -> {
          User user = find(call, users);
          call.checkIfMatch(user.stamp());
          return Change.deleted(users.without(user));
        });
  }

  /** The users after an operation, with its answer and its price. */
  record Change(Users users, Response response, double charge) {
    static Change stored(Users users, JsonObject resource, boolean replaced) {
      return replaced
          ? new Change(
              users, Response.resource(Response.OK, resource), RequestUnits.METADATA_REPLACE)
          : new Change(
              users, Response.resource(Response.CREATED, resource), RequestUnits.METADATA_WRITE);
    }

    static Change deleted(Users users) {
      return new Change(users, Response.empty(Response.NO_CONTENT), RequestUnits.METADATA_WRITE);
    }
  }

  static Response change(Call call, Function<Users, Change> operation) {
    Change change =
        call.engine()
            .catalog()
            .change(
                call.database(),
                state -> operation.apply(state.users()),
                (state, done) -> state.withUsers(done.users()));
    call.meter().addUnbudgeted(change.charge());
    return change.response();
  }

  /** The user that the path names. */
  static User find(Call call, Users users) {
    String id = call.path().id(1);
    Database database = call.database();
    boolean byRid = call.path().isByRid();
    Failure missing =
        call.path().shape().equals("/dbs/*/users/*") ? Failure.NOT_FOUND : Failure.OWNER_NOT_FOUND;
    return users
        .find(user -> id.equals(byRid ? rid(database, user) : user.name()))
        .orElseThrow(() -> missing.because("The user '%s' does not exist.", id));
  }

  static String rid(Database database, User user) {
    return ResourceId.user(database.state().serial(), user.serial());
  }

  static String selfLink(Database database, User user) {
    return database.selfLink() + "users/" + rid(database, user) + "/";
  }

  private static JsonObject json(Database database, User user) {
    JsonObject.Builder json = JsonObject.builder().put("id", user.name());
    return Resources.stamped(json, rid(database, user), selfLink(database, user), user.stamp())
        .put("_permissions", "permissions/")
        .build();
  }
}
