package io.orrery.engine.catalog;

import io.orrery.engine.access.EncryptionKey;
import io.orrery.engine.access.Users;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonUndefined;
import io.orrery.model.JsonValue;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyHash;
import io.orrery.partition.KeyRange;
import io.orrery.partition.RangeMap;
import io.orrery.partition.Throughput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored JSON of catalog records. It is spelled out, not derived from the records, so that
 * renaming a field in the code cannot change the format.
 */
final class CatalogCodec {
  private CatalogCodec() {}

  static byte[] encode(DatabaseState state) {
    return Json.toBytes(
        stamped(state.serial(), state.stamp())
            .put("name", state.name())
            .put("users", UsersCodec.encode(state.users()))
            .put("encryptionKeys", keysJson(state.encryptionKeys()))
            .put("offer", offerJson(state.offer()))
            .build());
  }

  static DatabaseState decodeDatabase(byte[] value) {
    JsonObject json = Json.parseObject(value);
    return new DatabaseState(
        integer(json, "serial"),
        json.requiredString("name"),
        stamp(json),
        offer(json),
        json.object("users").map(UsersCodec::decode).orElse(Users.NONE),
        json.objects("encryptionKeys").stream().map(CatalogCodec::encryptionKey).toList());
  }

  private static JsonValue keysJson(List<EncryptionKey> keys) {
    List<JsonObject> json =
        keys.stream()
            .map(
                key ->
                    stamped(key.serial(), key.stamp()).put("definition", key.definition()).build())
            .toList();
    return json.isEmpty() ? JsonUndefined.UNDEFINED : JsonArray.copyOf(json);
  }

  private static EncryptionKey encryptionKey(JsonObject json) {
    return new EncryptionKey(
        integer(json, "serial"), stamp(json), json.object("definition").orElseThrow());
  }

  static byte[] encode(ContainerState state) {
    return Json.toBytes(
        stamped(state.serial(), state.stamp())
            .put("database", state.databaseSerial())
            .put("definition", state.definition().json())
            .put("storageScale", state.scale().storage())
            .put("loadScale", state.scale().load())
            .put("offer", offerJson(state.offer()))
            .put("ranges", liveJson(state.ranges()))
            .put("retired", retiredJson(state.ranges()))
            .build());
  }

  static ContainerState decodeContainer(byte[] value) {
    JsonObject json = Json.parseObject(value);
    return new ContainerState(
        integer(json, "serial"),
        integer(json, "database"),
        ContainerDefinition.parse(json.object("definition").orElseThrow()),
        stamp(json),
        new Scale(integer(json, "storageScale"), integer(json, "loadScale")),
        offer(json),
        rangeMap(json));
  }

  static JsonObject.Builder stamped(int serial, Stamp stamp) {
    return JsonObject.builder()
        .put("serial", serial)
        .put("version", stamp.version())
        .put("seconds", stamp.seconds());
  }

  static Stamp stamp(JsonObject json) {
    return new Stamp(json.integer("version").orElseThrow(), json.integer("seconds").orElseThrow());
  }

  private static JsonValue offerJson(@Nullable Offer offer) {
    if (offer == null) {
      return JsonUndefined.UNDEFINED;
    }
    return stamped(offer.serial(), offer.stamp())
        .put("autoscale", offer.throughput().mode() == Throughput.Mode.AUTOSCALE)
        .put("ru", offer.throughput().ru())
        .put("highestEver", offer.throughput().highestEver())
        .put("chosen", offer.chosen())
        .build();
  }

  private static @Nullable Offer offer(JsonObject owner) {
    if (!(owner.get("offer") instanceof JsonObject json)) {
      return null;
    }
    var mode = json.get("autoscale").isTrue() ? Throughput.Mode.AUTOSCALE : Throughput.Mode.MANUAL;
    var throughput = new Throughput(mode, integer(json, "ru"), integer(json, "highestEver"));
    return new Offer(integer(json, "serial"), throughput, json.get("chosen").isTrue(), stamp(json));
  }

  private static JsonArray liveJson(RangeMap map) {
    List<JsonValue> ranges = new ArrayList<>();
    for (KeyRange range : map.ranges()) {
      List<JsonNumber> parents = range.parents().stream().map(id -> JsonNumber.of(id)).toList();
      JsonObject.Builder json =
          bounded(range.id(), range.interval())
              .put("parents", JsonArray.copyOf(parents))
              .put("inheritedLsn", range.inheritedLsn());
      Double share = map.shares().get(range.id());
      ranges.add((share == null ? json : json.put("share", share.doubleValue())).build());
    }
    return new JsonArray(ranges);
  }

  private static JsonArray retiredJson(RangeMap map) {
    List<JsonValue> ranges = new ArrayList<>();
    map.retired().forEach((id, interval) -> ranges.add(bounded(id, interval).build()));
    return new JsonArray(ranges);
  }

  private static JsonObject.Builder bounded(int id, HashInterval interval) {
    return JsonObject.builder()
        .put("id", id)
        .put("min", interval.min().toString())
        .put("max", interval.max().toString());
  }

  private static RangeMap rangeMap(JsonObject container) {
    List<KeyRange> live = new ArrayList<>();
    Map<Integer, Double> shares = new HashMap<>();
    for (JsonObject json : container.objects("ranges")) {
      int id = integer(json, "id");
      List<Integer> parents =
          json.array("parents").stream()
              .map(each -> (int) ((JsonNumber) each).longValue())
              .toList();
      long inheritedLsn = json.integer("inheritedLsn").orElseThrow();
      live.add(new KeyRange(id, interval(json), parents, inheritedLsn));
      if (json.get("share") instanceof JsonNumber share) {
        shares.put(id, share.value());
      }
    }
    Map<Integer, HashInterval> retired = new HashMap<>();
    container.objects("retired").forEach(json -> retired.put(integer(json, "id"), interval(json)));
    return new RangeMap(live, retired, shares);
  }

  private static HashInterval interval(JsonObject json) {
    return new HashInterval(
        KeyHash.parse(json.requiredString("min")), KeyHash.parse(json.requiredString("max")));
  }

  static int integer(JsonObject json, String name) {
    return Math.toIntExact(json.integer(name).orElseThrow());
  }
}
