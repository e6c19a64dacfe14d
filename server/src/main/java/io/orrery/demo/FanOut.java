package io.orrery.demo;

import io.orrery.model.JsonObject;
import io.orrery.model.Limits;
import io.orrery.partition.report.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A query without the key grows dearer with each physical partition. */
final class FanOut implements Scenario {
  private static final String ROUTED = "SELECT * FROM c WHERE c.username = 'user-7'";
  private static final String UNROUTED = "SELECT * FROM c WHERE c.favoriteColor = 'teal'";
  private static final int USERS = 400;
  private static final int MOST_PARTITIONS = 16;

  @Override
  public String name() {
    return "fan-out";
  }

  @Override
  public String summary() {
    return "A query without the key pays for every physical partition";
  }

  @Override
  public void play(Stage stage) {
    Exhibit users = stage.newContainer("users", "/username", Limits.PHYSICAL_PARTITION_RU);
    users.load(IntStream.range(0, USERS).mapToObj(FanOut::user).toList());
    stage.say(
        "%d users are keyed on /username. Two queries find the same one, by username and by"
            + " favoriteColor, while rising throughput splits the container.",
        USERS);
    List<List<Object>> rows = new ArrayList<>();
    Explanation routed = users.explain(ROUTED);
    Explanation unrouted = users.explain(UNROUTED);
    rows.add(row(routed, unrouted));
    for (int partitions = 2; partitions <= MOST_PARTITIONS; partitions *= 2) {
      users.partitions().setThroughput((long) partitions * Limits.PHYSICAL_PARTITION_RU);
      routed = users.explain(ROUTED);
      unrouted = users.explain(UNROUTED);
      rows.add(row(routed, unrouted));
    }
    List<String> titles =
        List.of("Partitions", "By username: RU", "Round trips", "By color: RU", "Round trips");
    stage.audience().see(titles, rows);
    stage.say(
        "The first visits %d of %d physical partitions, because %s. The second visits %d, because"
            + " %s, and costs %.1f times as much.",
        routed.visits().size(),
        routed.physicalPartitions(),
        routed.reason(),
        unrouted.visits().size(),
        unrouted.reason(),
        unrouted.ru() / routed.ru());
  }

  private static List<Object> row(Explanation routed, Explanation unrouted) {
    return List.of(
        routed.physicalPartitions(),
        routed.ru(),
        routed.roundTrips(),
        unrouted.ru(),
        unrouted.roundTrips());
  }

  private static JsonObject user(int number) {
    return JsonObject.builder()
        .put("id", "user-" + number)
        .put("username", "user-" + number)
        .put("favoriteColor", number == 7 ? "teal" : "blue")
        .build();
  }
}
