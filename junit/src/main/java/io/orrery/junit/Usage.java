package io.orrery.junit;

import com.grack.nanojson.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Assertions;

/**
 * What some code asked of the server about items. Metadata, which SDKs fetch when they like, is
 * left out.
 *
 * @param fanOuts each query that names no partition key or prefix, with its container; of a great
 *     many, the last
 */
public record Usage(long requests, double requestCharge, List<String> fanOuts) {

  static Usage between(JsonObject before, JsonObject after) {
    List<Object> recent = after.getArray("recentFanOuts");
    long added = after.getLong("fanOuts") - before.getLong("fanOuts");
    List<String> fanOuts =
        recent.stream()
            .skip(Math.max(0, recent.size() - added))
            .map(fanOut -> describe((JsonObject) fanOut))
            .distinct()
            .toList();
    double charge = after.getDouble("requestCharge") - before.getDouble("requestCharge");
    return new Usage(
        after.getLong("requests") - before.getLong("requests"),
        Math.round(charge * 100) / 100.0,
        fanOuts);
  }

  private static String describe(JsonObject fanOut) {
    return "%s (key %s): %s"
        .formatted(
            fanOut.getString("container"),
            fanOut.getString("partitionKey"),
            fanOut.getString("query"));
  }

  /** Fails the test unless the charge is less than so many request units. */
  public Usage assertChargeUnder(double requestUnits) {
    Assertions.assertTrue(
        requestCharge < requestUnits,
        () ->
            "Spent %s RU in %d requests; the limit is %s."
                .formatted(requestCharge, requests, requestUnits));
    return this;
  }

  /** Fails the test if a query would visit every partition, even if there is only one so far. */
  public Usage assertNoFanOut() {
    Assertions.assertTrue(
        fanOuts.isEmpty(),
        () -> "These would visit every physical partition:\n  " + String.join("\n  ", fanOuts));
    return this;
  }
}
