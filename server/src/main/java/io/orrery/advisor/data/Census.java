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
    List<long[]> fingerprints =
        sample.items().stream()
            .map(
                item ->
                    order.stream()
                        .mapToLong(path -> Hashes.of(path.valueIn(item.json())))
                        .toArray())
            .toList();
    candidates.forEach(
        keying -> keys.put(keying, new KeyCount(keying, order, sample, fingerprints)));

    PathCount[] pathCounts = paths.values().toArray(PathCount[]::new);
    KeyCount[] keyCounts = keys.values().toArray(KeyCount[]::new);
    supply.forEach(item -> count(item, pathCounts, keyCounts));
    keys.forEach(
        (keying, count) ->
            count
                .firstCollision()
                .ifPresent(index -> collisions.put(keying, idsFollowed.get(index))));
  }

  private void count(JsonObject item, PathCount[] pathCounts, KeyCount[] keyCounts) {
    int size = SampleItem.storedBytes(item);
    items++;
    bytes += size;
    long[] fingerprints = new long[pathCounts.length];
    for (int index = 0; index < fingerprints.length; index++) {
      fingerprints[index] = pathCounts[index].add(item);
    }
    for (KeyCount count : keyCounts) {
      count.add(item, size, fingerprints);
    }
    long id = fingerprints[0];
    // The very same item twice, as where two exports overlap, would be stored once under any key.
    if (repeatedIds.contains(id)
        && idsFollowed.size() < MAX_REPEATED
        && repeatedItems.add(Hashes.of(new JsonString(item.toString())))) {
      idsFollowed.add(item.get("id"));
      for (KeyCount count : keyCounts) {
        count.addRepeated(item, id, fingerprints);
      }
    }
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
