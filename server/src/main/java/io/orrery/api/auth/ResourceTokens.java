package io.orrery.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.engine.Engine;
import io.orrery.engine.access.Grant;
import io.orrery.engine.access.Permission;
import io.orrery.engine.access.User;
import io.orrery.engine.catalog.Database;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.AccountKey;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;

/**
 * Gives out and checks resource tokens. One names a version of a permission and an expiry, signed
 * with the account key. What it allows is looked up at each request, so revoking takes effect at
 * once.
 */
public final class ResourceTokens {
  static final String PREFIX = "type=resource&ver=1&sig=";

  private final List<AccountKey> keys;
  private final InstantSource clock;

  /** The first key signs, and any may have signed. The clock is not one that tests can move. */
  ResourceTokens(List<AccountKey> keys, InstantSource clock) {
    this.clock = clock;
    this.keys = keys;
  }

  public String issue(Database database, User user, Permission permission, Duration life) {
    JsonObject claims =
        JsonObject.builder()
            .put("database", database.rid())
            .put("user", user.serial())
            .put("version", permission.stamp().version())
            .put("expiry", clock.instant().plus(life).getEpochSecond())
            .build();
    String payload = encode(Json.toBytes(claims));
    return PREFIX + encode(keys.get(0).sign(PREFIX + payload)) + ";" + payload + ";";
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** What a token allows now; a 401 or 403 if it is forged, revoked or expired. */
  Grant grantOf(String token, Engine engine) {
    JsonObject claims = claimsOf(token);
    if (clock.instant().getEpochSecond() >= claims.integer("expiry").orElseThrow()) {
      throw Failure.FORBIDDEN.because(
          "The resource token has expired. Read its permission again for a new one.");
    }
    int user = claims.integer("user").orElseThrow().intValue();
    long version = claims.integer("version").orElseThrow();
    return engine
        .catalog()
        .databaseByRid(claims.requiredString("database"))
        .map(database -> database.state().users().bySerial().get(user))
        .flatMap(found -> found.permission(each -> each.stamp().version() == version))
        .orElseThrow(
            () ->
                Failure.UNAUTHORIZED.because(
                    "The resource token's permission has been replaced or deleted."))
        .grant();
  }

  private JsonObject claimsOf(String token) {
    String[] parts = token.substring(PREFIX.length()).split(";", -1);
    if (parts.length != 3 || keys.stream().noneMatch(key -> isSignature(parts[0], parts[1], key))) {
      throw Failure.UNAUTHORIZED.because("The resource token is not one that this account gave.");
    }
    return Json.parseObject(Base64.getUrlDecoder().decode(parts[1]));
  }

  private static boolean isSignature(String given, String payload, AccountKey key) {
    return MessageDigest.isEqual(
        given.getBytes(UTF_8), encode(key.sign(PREFIX + payload)).getBytes(UTF_8));
  }
}
