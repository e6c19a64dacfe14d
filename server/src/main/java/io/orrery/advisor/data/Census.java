package io.orrery.advisor.data;

import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;
import io.orrery.workload.Workload;
import io.orrery.workload.sample.ItemSupply;
import io.orrery.workload.sample.Sample;
import io.orrery.workload.sample.SampleItem;
import io.orrery.workload.traffic.Keying;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One pass over all the items, which counts every candidate in bounded memory. */
public final class Census {
  private static final int BATCH_ITEMS = 4096;
  private static final int MAX_REPEATED = 200_000;

  private final Workload workload;
  private final Map<PropertyPath, PathCount> paths = new LinkedHashMap<>();
  private final Map<Keying, KeyCount> keys = new LinkedHashMap<>();
  private final Map<Keying, JsonValue> collisions = new HashMap<>();
  private final Set<Long> repeatedIds;
  private final Set<Long> repeatedItems = new HashSet<>();
  private final List<JsonValue> idsFollowed = new ArrayList<>();
  private long items;
  private long bytes;

  public Census(
      ItemSupply supply,
      Sample sample,
      RepeatedIds ids,
      List<Keying> candidates,
      Workload workload) {
    this.workload = workload;
    this.repeatedIds = ids.drain();
    paths.put(PropertyPath.ID, new PathCount(PropertyPath.ID));
    candidates.forEach(
        keying -> keying.needs().forEach(path -> paths.computeIfAbsent(path, PathCount::new)));
    List<PropertyPath> order = List.copyOf(paths.keySet());
    var sampled = new Batch(order, sample.size());
    sample
        .items()
        .forEach(item -> sampled.add(item.json(), item.bytes(), (path, value) -> Hashes.of(value)));
    candidates.forEach(keying -> keys.put(keying, new KeyCount(keying, order, sampled)));

    List<PathCount> counts = List.copyOf(paths.values());
    var batch = new Batch(order, BATCH_ITEMS);
    supply.forEach(item -> count(item, batch, (path, value) -> counts.get(path).add(value)));
    flush(batch);
    keys.forEach(
        (keying, count) ->
            count
                .firstCollision()
                .ifPresent(index -> collisions.put(keying, idsFollowed.get(index))));
  }

  private void count(JsonObject item, Batch batch, Batch.Fingerprinter fingerprinter) {
    int size = SampleItem.storedBytes(item);
    items++;
    bytes += size;
    int row = batch.add(item, size, fingerprinter);
    // The very same item twice, as where two exports overlap, would be stored once under any key.
    if (repeatedIds.contains(batch.fingerprint(Batch.ID, row))
        && idsFollowed.size() < MAX_REPEATED
        && repeatedItems.add(Hashes.of(new JsonString(item.toString())))) {
      idsFollowed.add(item.get("id"));
      batch.markRepeatedId(row);
    }
    if (batch.size() == BATCH_ITEMS) {
      flush(batch);
    }
  }

  private void flush(Batch batch) {
    keys.values().forEach(count -> count.add(batch));
    batch.clear();
  }

  public long items() {
    return items;
  }

  public long bytes() {
    return bytes;
  }

  public Set<PropertyPath> paths() {
    return paths.keySet();
  }

  public PathCount of(PropertyPath path) {
    return Objects.requireNonNull(paths.get(path));
  }

  public KeyCount of(Keying candidate) {
    return Objects.requireNonNull(keys.get(candidate));
  }

  /** Why a candidate cannot be used, if it cannot. */
  public Optional<String> objection(Keying candidate) {
    return candidate.needs().stream()
        .flatMap(path -> of(path).objection(workload).stream())
        .findFirst()
        .or(
            () ->
                Optional.ofNullable(collisions.get(candidate))
                    .map(
                        id ->
                            "Ids would collide: two items with the id "
                                + id
                                + " have the same "
                                + candidate
                                + "."));
  }
}
