package io.orrery.engine.format;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonNull;
import io.orrery.model.JsonNumber;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.UniquePaths;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * How an item's value for a unique key is written in keys.
 *
 * <pre>
 * the {@link PartitionAddress}, the key's place in the policy (1), and the SHA-256 (32) of the values
 * as a JSON array: null for a missing one, numbers as doubles, properties sorted
 * </pre>
 */
public final class UniqueKey {
  private UniqueKey() {}

  /** The keys of all the values that an item holds, each once. */
  public static List<byte[]> storeKeys(
      int container, byte[] partitionAddress, int place, UniquePaths paths, JsonObject item) {
    Set<byte[]> keys = new TreeSet<>(Arrays::compare);
    paths.rowsIn(item).forEach(row -> keys.add(storeKey(container, partitionAddress, place, row)));
    return List.copyOf(keys);
  }

  private static byte[] storeKey(
      int container, byte[] partitionAddress, int place, List<JsonValue> row) {
    List<JsonValue> values = row.stream().map(UniqueKey::canonical).toList();
    byte[] digest = DigestUtils.sha256(Json.toBytes(new JsonArray(values)));
    ByteBuffer suffix = ByteBuffer.allocate(partitionAddress.length + 1 + digest.length);
    suffix.put(partitionAddress).put((byte) place).put(digest);
    return StoreKeys.Table.UNIQUE.key(container, suffix.array());
  }

  /** One spelling for all values that are equal. */
  private static JsonValue canonical(JsonValue value) {
    if (value instanceof JsonNumber number) {
      return JsonNumber.of(number.value() + 0.0);
    }
    if (value instanceof JsonArray array) {
      return new JsonArray(array.elements().stream().map(UniqueKey::canonical).toList());
    }
    if (value instanceof JsonObject object) {
      JsonObject.Builder sorted = JsonObject.builder();
      new TreeMap<>(object.members()).forEach((name, each) -> sorted.put(name, canonical(each)));
      return sorted.build();
    }
    return value.isDefined() ? value : JsonNull.NULL;
  }
}
