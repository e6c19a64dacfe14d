package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.ALL_VERSIONS;
import static io.orrery.api.items.ItemRequests.LATEST;
import static io.orrery.api.items.ItemRequests.etag;
import static io.orrery.api.items.ItemRequests.key;
import static io.orrery.api.items.ItemRequests.put;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.api.items.ItemRequests.Drained;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.engine.format.StoreKeys.Table;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.server.ServerSettings;
import io.orrery.store.Cursor;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangeFeedTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private static final String GENOA = "['genoa']";

  private final ItemRequests port =
      new ItemRequests(
          SERVER.newContainer(
              "/port", "{'changeFeedPolicy':{'retentionDuration':1}}", new Headers()));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static String item(String id, int n) {
    return "{'id':'%s','port':'genoa','n':%d}".formatted(id, n);
  }

  @Test
  void theLatestVersionOfEachLiveItemComesInTheOrderOfChange() {
    List.of("a", "b", "c").forEach(id -> port.create(GENOA, item(id, 1)));
    port.upsert(GENOA, item("a", 2));
    port.delete(GENOA, "b");

    Drained feed = port.drain(LATEST, new Headers(), "");

    assertThat(feed.ids()).containsExactly("c", "a");
    assertThat(feed.rows().get(1))
        .isEqualTo(port.read(GENOA, "a").json().toBuilder().put("_lsn", 4).build());
    assertThat(feed.token()).isEqualTo("\"5\"");
  }

  @Test
  void aPageNeverEndsInsideATransaction() {
    port.batch(GENOA, put("Create", item("a", 1)), put("Create", item("b", 1)));
    port.create(GENOA, item("c", 1));

    Reply page = port.changes(LATEST, new Headers().set(Header.MAX_ITEM_COUNT, 1), "");

    assertThat(page.json().objects("Documents")).hasSize(2);
    assertThat(page.charge()).isEqualTo(2);
    assertThat(port.drain(LATEST, new Headers(), etag(page)).ids()).containsExactly("c");
  }

  @Test
  void startsFromNowOrFromATime() {
    port.create(GENOA, item("early", 1));
    CLOCK.advance(Duration.ofSeconds(10));
    Headers since = new Headers().set(Header.IF_MODIFIED_SINCE, HttpDate.format(CLOCK.instant()));
    Reply now = port.changes(LATEST, new Headers(), "*");
    port.create(GENOA, item("late", 1));

    assertThat(now.status()).isEqualTo(304);
    assertThat(port.drain(LATEST, new Headers(), etag(now)).ids()).containsExactly("late");
    assertThat(port.drain(LATEST, since, "").ids()).containsExactly("late");
  }

  @Test
  void allVersionsShowsEveryChange() {
    String token = port.now();
    port.create(GENOA, item("a", 1));
    port.upsert(GENOA, item("a", 2));
    port.delete(GENOA, "a");

    List<JsonObject> rows = port.drain(ALL_VERSIONS, new Headers(), token).rows();

    long at = CLOCK.instant().getEpochSecond();
    assertThat(rows)
        .map(row -> row.get("metadata"))
        .containsExactly(
            json("{'operationType':'create','lsn':1,'crts':%d}", at),
            json("{'operationType':'replace','lsn':2,'crts':%d,'previousImageLSN':1}", at),
            json(
                "{'operationType':'delete','lsn':3,'crts':%d,'previousImageLSN':2,'id':'a',"
                    + "'partitionKey':{'port':'genoa'}}",
                at));
    assertThat(rows.subList(0, 2))
        .map(row -> row.get("current").get("n").toString())
        .containsExactly("1", "2");
    assertThat(rows.get(2).members()).containsOnlyKeys("metadata");
    assertThat(port.changes(ALL_VERSIONS, new Headers(), "").status()).isEqualTo(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"abc", "\"-1\"", "\"99\"", "1,", "0A:1", "99999999999999999999"})
  void aTokenThatTheFeedDidNotGiveIsRefused(String token) {
    assertThat(port.changes(LATEST, new Headers(), token).status()).isEqualTo(400);
  }

  @Test
  void aPrefixIsFollowedAcrossASplitWithinIt() {
    var fleet = new ItemRequests(SERVER.newContainer("/fleet,/boat"));
    String boat = "{'id':'%s','fleet':'%s','boat':'b%d'}";
    for (int i = 0; i < 200; i++) {
      SERVER.create(fleet.container(), json(boat, "n" + i, "north", i));
      if (i < 50) {
        SERVER.create(fleet.container(), json(boat, "s" + i, "south", i));
      }
    }
    new PartitionClient(fleet.container()).split(0);
    Headers north = key("['north']").set(Header.MAX_ITEM_COUNT, 10);

    Drained feed = fleet.drain(LATEST, north, "");
    SERVER.create(fleet.container(), json(boat, "late", "north", 5));

    assertThat(feed.ids()).hasSize(200).doesNotHaveDuplicates().allMatch(id -> id.startsWith("n"));
    assertThat(fleet.drain(LATEST, north, feed.token()).ids()).containsExactly("late");
    assertThat(fleet.drain(LATEST, key("['north','b5']"), "").ids()).containsExactly("n5", "late");
    assertThat(fleet.changes(LATEST, new Headers().set(Header.RANGE_ID, 0), "").status())
        .isEqualTo(410);
  }

  @Test
  void retentionLeavesOneEntryPerLiveItemAndRefusesOlderTokens() {
    String old = port.now();
    for (int n = 0; n < 5; n++) {
      port.upsert(GENOA, item("kept", n));
      port.upsert(GENOA, item("deleted", n));
      new PartitionClient(port.container())
          .split(Integer.parseInt(port.container().ranges().get(0).id()));
    }
    port.delete(GENOA, "deleted");
    CLOCK.advance(Duration.ofSeconds(59));
    SERVER.engine().housekeeper().sweep();
    Drained all = port.drain(ALL_VERSIONS, new Headers(), old);
    assertThat(all.rows()).hasSize(11);

    CLOCK.advance(Duration.ofSeconds(1));
    SERVER.engine().housekeeper().sweep();

    assertThat(List.of(entries(Table.LOG), entries(Table.VERSIONS))).containsExactly(1, 0);
    Reply refusal = port.changes(ALL_VERSIONS, new Headers(), old);
    assertThat(refusal.status()).isEqualTo(400);
    assertThat(refusal.errorMessage()).contains("older than the retention");
    assertThat(port.drain(LATEST, new Headers(), old).ids()).containsExactly("kept");
    port.delete(GENOA, "kept");
    assertThat(port.drain(ALL_VERSIONS, new Headers(), all.token()).rows()).hasSize(1);
  }

  private int entries(Table table) {
    int serial = SERVER.live(port.container()).serial();
    int count = 0;
    try (Cursor cursor = SERVER.engine().store().scan(table.start(serial), table.end(serial))) {
      while (cursor.next()) {
        count++;
      }
    }
    return count;
  }
}
