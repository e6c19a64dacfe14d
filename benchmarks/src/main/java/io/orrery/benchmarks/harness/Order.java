package io.orrery.benchmarks.harness;

import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.partition.PartitionKey;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** A generated item of about 0.5 KB. The fields that queries use are open to a model of them. */
public record Order(int number, String customerId, String sku, int category, double price) {
  private static final List<String> WORDS =
      List.of(
          "alloy", "brake", "carbon", "chain", "crank", "fork", "frame", "helmet", "jersey",
          "light", "pedal", "rack", "road", "saddle", "spoke", "steel", "touring", "trail", "valve",
          "wheel");

  public String id() {
    return "order-" + number;
  }

  public PartitionKey key() {
    return PartitionKey.of(new JsonString(customerId));
  }

  /** Only the fields that queries use: about 100 bytes. */
  public JsonObject toBriefJson() {
    return JsonObject.builder()
        .put("id", id())
        .put("customerId", customerId)
        .put("sku", sku)
        .put("category", category)
        .put("price", price)
        .build();
  }

  public JsonObject toJson() {
    var random = new SplittableRandom(number);
    JsonObject address =
        JsonObject.builder()
            .put("street", random.nextInt(1, 999) + " " + words(random, 2) + " street")
            .put("city", words(random, 1) + "ville")
            .put("postcode", Integer.toString(random.nextInt(10_000, 99_999)))
            .build();
    return toBriefJson().toBuilder()
        .put("quantity", random.nextInt(1, 20))
        .put("shipped", random.nextBoolean())
        .put("trackingCode", HexFormat.of().toHexDigits(random.nextLong()))
        .put("address", address)
        .put("tags", JsonArray.ofStrings(List.of(words(random, 1), words(random, 1))))
        .put("note", words(random, 38))
        .build();
  }

  private static String words(SplittableRandom random, int count) {
    return random
        .ints(count, 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" "));
  }
}
