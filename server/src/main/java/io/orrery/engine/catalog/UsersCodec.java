package io.orrery.engine.catalog;

import static io.orrery.engine.catalog.CatalogCodec.integer;
import static io.orrery.engine.catalog.CatalogCodec.stamp;
import static io.orrery.engine.catalog.CatalogCodec.stamped;
import static io.orrery.model.JsonUndefined.UNDEFINED;

import io.orrery.engine.access.Grant;
import io.orrery.engine.access.Permission;
import io.orrery.engine.access.User;
import io.orrery.engine.access.Users;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.partition.PartitionKey;
import java.util.stream.Collectors;

/** The stored JSON of a database's users. */
final class UsersCodec {
  private UsersCodec() {}

  static JsonValue encode(Users users) {
    if (users.equals(Users.NONE)) {
      return UNDEFINED;
    }
    return JsonObject.builder()
        .put("nextSerial", users.nextSerial())
        .put(
            "list",
            JsonArray.copyOf(users.bySerial().values().stream().map(UsersCodec::encode).toList()))
        .build();
  }

  private static JsonObject encode(User user) {
    return stamped(user.serial(), user.stamp())
        .put("name", user.name())
        .put(
            "permissions",
            JsonArray.copyOf(user.permissions().stream().map(UsersCodec::encode).toList()))
        .build();
  }

  private static JsonObject encode(Permission permission) {
    Grant grant = permission.grant();
    return stamped(permission.serial(), permission.stamp())
        .put("name", permission.name())
        .put("writes", grant.writes())
        .put("link", grant.link())
        .put("container", grant.containerRid())
        .put("child", JsonArray.ofStrings(grant.child()))
        .put("key", grant.key() == null ? UNDEFINED : grant.key().toJson())
        .build();
  }

  static Users decode(JsonObject json) {
    return new Users(
        integer(json, "nextSerial"),
        json.objects("list").stream()
            .map(UsersCodec::user)
            .collect(Collectors.toUnmodifiableMap(User::serial, user -> user)));
  }

  private static User user(JsonObject json) {
    return new User(
        integer(json, "serial"),
        json.requiredString("name"),
        stamp(json),
        json.objects("permissions").stream().map(UsersCodec::permission).toList());
  }

  private static Permission permission(JsonObject json) {
    var grant =
        new Grant(
            json.get("writes").isTrue(),
            json.requiredString("link"),
            json.requiredString("container"),
            json.strings("child"),
            json.get("key").isDefined() ? PartitionKey.fromJson(json.get("key")) : null);
    return new Permission(integer(json, "serial"), json.requiredString("name"), stamp(json), grant);
  }
}
