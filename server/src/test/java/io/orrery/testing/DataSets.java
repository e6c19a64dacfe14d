package io.orrery.testing;

import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Seeded data of the shapes that partition keys are chosen for. */
public final class DataSets {
  private static final Instant START = Instant.parse("2025-03-01T00:00:00Z");
  private static final List<String> COLOURS =
      List.of("red", "green", "blue", "black", "white", "pink");

  private DataSets() {}

  /** The items that a function of a seeded random source and a number makes. */
  public static List<JsonObject> generate(int count, BiFunction<Random, Integer, JsonObject> item) {
    var random = new Random(7);
    return IntStream.range(0, count).mapToObj(number -> item.apply(random, number)).toList();
  }

  public static List<JsonObject> customers(int count) {
    return generate(
        count,
        (random, number) ->
            TestServer.json(
                "{'email':'e%d@example.com','id':'%s','username':'user%d','favoriteColor':'%s','address':{'city':'%s town'}}",
                number, id(random), number, pick(random, COLOURS), pick(random, COLOURS)));
  }

  /** Six tenants: A is huge, D middling, and the rest tiny. */
  public static List<JsonObject> tenants(int count) {
    List<String> tenants = "AAAAAAAAAAAAADDDBCEF".chars().mapToObj(Character::toString).toList();
    return generate(
        count,
        (random, number) ->
            TestServer.json(
                "{'id':'%s','TenantId':'%s','UserId':'u%d','text':'%s'}",
                id(random),
                pick(random, tenants),
                random.nextInt(count / 8),
                "x".repeat(random.nextInt(300))));
  }

  /** Readings of 200 devices over 30 days, in order. */
  public static List<JsonObject> readings(int count) {
    return generate(
        count,
        (random, number) -> {
          String time =
              START
                  .plusMillis(Duration.ofDays(30).toMillis() * number / count + random.nextInt(999))
                  .toString();
          return TestServer.json(
              "{'id':'%s','day':'%s','time':'%s','device':'dev-%d','value':%d}",
              id(random), time.substring(0, 10), time, random.nextInt(200), random.nextInt(1000));
        });
  }

  /**
   * About twelve orders to a customer, of varied sizes, with products of which a few are popular.
   */
  public static List<JsonObject> orders(int count) {
    return generate(
        count,
        (random, number) ->
            TestServer.json(
                "{'id':'%s','customer':'c%d','product':'p%d','total':%d,'tags':['%s','%s'],'note':'%s'}",
                id(random),
                random.nextInt(count / 12),
                (int) Math.pow(300, random.nextDouble()),
                random.nextInt(5000),
                pick(random, COLOURS),
                "t" + random.nextInt(100),
                "x".repeat(random.nextInt(random.nextInt(5) == 0 ? 4000 : 200))));
  }

  public static List<JsonObject> shared(String name) {
    try {
      return ((JsonArray) Json.parse(Files.readAllBytes(SharedFiles.path("data/" + name))))
          .elements().stream().map(JsonObject.class::cast).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String id(Random random) {
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
