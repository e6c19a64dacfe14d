package io.orrery.demo;

import io.orrery.model.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Generates the items of an application with tenants and users, the same on every run. */
public final class Tenants {
  public static final String TENANT = "TenantId";
  public static final String USER = "UserId";

  /** At this storage scale an item of {@link #LARGE} counts as about 45 MB. */
  public static final int STORAGE_SCALE = 20_000;

  public static final int LARGE = 2000;
  public static final int SMALL = 20;

  private static final int USERS = 200;

  private final Random random = new Random(1);
  private int made;

  /** Six tenants, which hash two to each third of the space. The first offers over 20 GB. */
  public List<JsonObject> skewedBySize() {
    return items(
        Map.of("Apex", 600, "Basalt", 12, "Cirrus", 15, "Dynamo", 150, "Ember", 10, "Fjord", 18),
        LARGE);
  }

  /** New items, so many for each tenant, shuffled. Each has a note of the given length. */
  public List<JsonObject> items(Map<String, Integer> counts, int noteChars) {
    List<JsonObject> items = new ArrayList<>();
    new TreeMap<>(counts)
        .forEach(
            (tenant, count) -> {
              for (int i = 0; i < count; i++) {
                items.add(item(tenant, noteChars));
              }
            });
    Collections.shuffle(items, random);
    return items;
  }

  private JsonObject item(String tenant, int noteChars) {
    return JsonObject.builder()
        .put("id", "order-" + ++made)
        .put(TENANT, tenant)
        .put(USER, "user-" + random.nextInt(USERS))
        .put("note", "x".repeat(noteChars))
        .build();
  }
}
