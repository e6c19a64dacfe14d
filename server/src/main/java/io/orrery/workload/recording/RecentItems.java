package io.orrery.workload.recording;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.partition.KeyDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The items that a container was last given, to stand in for its data once it is gone. */
final class RecentItems {
  private static final int MAX_ITEMS = 2000;
  private static final int MAX_BYTES = 512 * 1024;

  private final Deque<byte[]> items = new ArrayDeque<>();
  private int bytes;

  void keep(byte[] json) {
    if (json.length > MAX_BYTES) {
      return;
    }
    items.add(json);
    bytes += json.length;
    while (items.size() > MAX_ITEMS || bytes > MAX_BYTES) {
      bytes -= items.remove().length;
    }
  }

  /** Tests create the same item again and again, which is no collision of ids. */
  List<JsonObject> latest(KeyDefinition key) {
    Map<List<Object>, JsonObject> latest = new LinkedHashMap<>();
    items.stream()
        .map(Json::parseObject)
        .forEach(item -> latest.put(List.of(key.keyOf(item), item.get("id")), item));
    return List.copyOf(latest.values());
  }
}
