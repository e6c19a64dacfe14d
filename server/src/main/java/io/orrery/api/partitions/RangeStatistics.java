package io.orrery.api.partitions;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.resources.Containers;
import io.orrery.engine.format.Size;
import io.orrery.engine.items.ContainerView;
import io.orrery.engine.statistics.KeySizes;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.partition.KeyRange;
import java.util.List;

/** The {@code statistics} that Cosmos DB adds to a container when an SDK asks for them. */
public final class RangeStatistics {
  private static final int KEYS_PER_RANGE = 3;
  private static final long KILOBYTE = 1024;

  private RangeStatistics() {}

  public static Response readContainer(Call call) {
    Response plain = Containers.read(call);
    if (plain.status() != Response.OK) {
      return plain;
    }
    try (ContainerView view = call.engine().reader().view(call.container())) {
      List<JsonObject> ranges =
          view.layout().ranges().ranges().stream().map(range -> describe(view, range)).toList();
      JsonObject.Builder body = Json.parseObject(plain.body()).toBuilder();
      body.put("statistics", JsonArray.copyOf(ranges));
      return new Response(plain.status(), plain.headers(), Json.toBytes(body.build()));
    }
  }

  private static JsonObject describe(ContainerView view, KeyRange range) {
    Size size = view.counters(range).size();
    KeySizes keys = KeySizes.measure(view, range.interval(), KEYS_PER_RANGE);
    List<JsonObject> largest = keys.wholeKeys().stream().map(key -> describe(view, key)).toList();
    return JsonObject.builder()
        .put("id", Integer.toString(range.id()))
        .put("sizeInKB", kilobytes(view, size))
        .put("documentCount", size.items())
        .put("sampledDistinctPartitionKeyCount", keys.count())
        .put("partitionKeys", JsonArray.copyOf(largest))
        .build();
  }

  private static JsonObject describe(ContainerView view, KeySizes.Entry key) {
    return JsonObject.builder()
        .put("partitionKey", key.key().toJson())
        .put("sizeInKB", kilobytes(view, key.size()))
        .build();
  }

  private static long kilobytes(ContainerView view, Size size) {
    return (view.layout().state().scale().bytes(size.bytes()) + KILOBYTE - 1) / KILOBYTE;
  }
}
