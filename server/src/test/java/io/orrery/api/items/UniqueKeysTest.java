package io.orrery.api.items;

import static io.orrery.api.items.ItemRequests.key;
import static io.orrery.api.items.ItemRequests.put;
import static io.orrery.api.items.ItemRequests.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.Reply;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniqueKeysTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private static final String GENOA = "['genoa']";
  private static final String DEFINITION =
      "{'defaultTtl':-1,'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/name/first','/berth']}]}}";

  private final ItemRequests port =
      new ItemRequests(SERVER.newContainer("/port", DEFINITION, new Headers()));

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private static String boat(String id, Object berth) {
    return "{'id':'%s','port':'genoa','name':{'first':'Ada'},'berth':%s}".formatted(id, berth);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1             | 1.0           | 409
          0             | -0.0          | 409
          {'a':1,'b':2} | {'b':2,'a':1} | 409
          1             | '1'           | 201
          'a'           | 'A'           | 201
          [1,2]         | [2,1]         | 201
          """)
  void valuesCompareAsInQueries(String first, String second, int status) {
    port.create(GENOA, boat("a", first)).orThrow();
    assertThat(port.create(GENOA, boat("b", second)).status()).isEqualTo(status);
  }

  @Test
  void aMissingValueIsNullAndEachLogicalPartitionHasItsOwn() {
    port.create(GENOA, "{'id':'a','port':'genoa'}").orThrow();
    assertThat(port.create(GENOA, "{'id':'b','port':'genoa','berth':null}").status())
        .isEqualTo(409);
    assertThat(port.create("['bari']", "{'id':'b','port':'bari'}").status()).isEqualTo(201);
  }

  @Test
  void everyKindOfWriteIsChecked() {
    port.create(GENOA, boat("a", 1));
    port.create(GENOA, boat("b", 2));

    assertThat(port.upsert(GENOA, boat("b", 1)).status()).isEqualTo(409);
    assertThat(port.patch(GENOA, "b", "[{'op':'set','path':'/berth','value':1}]").status())
        .isEqualTo(409);
    assertThat(
            statuses(port.batch(GENOA, put("Create", boat("c", 3)), put("Create", boat("d", 3)))))
        .containsExactly(424, 409);
    assertThat(port.create(GENOA, boat("d", 3)).status()).isEqualTo(201);
    assertThat(port.upsert(GENOA, boat("b", 2)).status()).isEqualTo(200);
  }

  @Test
  void aValueIsFreedByAChangeADeleteOrExpiry() {
    port.create(GENOA, boat("a", 1));
    port.upsert(GENOA, boat("a", 2));
    port.create(GENOA, boat("b", 1)).orThrow();
    port.delete(GENOA, "b");
    port.create(GENOA, boat("c", "1,'ttl':5")).orThrow();
    assertThat(port.create(GENOA, boat("d", 1)).status()).isEqualTo(409);
    CLOCK.advance(Duration.ofSeconds(5));
    port.create(GENOA, boat("d", 1)).orThrow();
    SERVER.engine().housekeeper().sweep();
    assertThat(port.create(GENOA, boat("e", 1)).status()).isEqualTo(409);
  }

  @Test
  void aPathThroughAnArrayHoldsEachElement() {
    String policy = "{'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/crew/[]/n','/crew/[]/role']}]}}";
    var crews = new ItemRequests(SERVER.newContainer("/port", policy, new Headers()));
    String boat = "{'id':'%s','port':'genoa','crew':[%s]}";
    String cook = "{'n':1,'role':'cook'}";
    crews
        .create(GENOA, boat.formatted("a", cook + "," + cook + ",{'n':2,'role':'mate'}"))
        .orThrow();

    assertThat(crews.create(GENOA, boat.formatted("b", "{'n':3}," + cook)).errorMessage())
        .contains("'a'", "/crew/[]/n");
    crews.create(GENOA, boat.formatted("b", "{'n':1,'role':'mate'}")).orThrow();
    crews.upsert(GENOA, boat.formatted("a", "")).orThrow();
    crews.create(GENOA, boat.formatted("c", cook)).orThrow();
    assertThat(crews.create(GENOA, "{'id':'d','port':'genoa'}").status()).isEqualTo(409);
    String crowd = String.join(",", Collections.nCopies(1001, "{'n':9}"));
    assertThat(crews.create(GENOA, boat.formatted("e", crowd)).status()).isEqualTo(400);
  }

  @Test
  void halfASurrogatePairCannotPassForAnotherPartitionKey() {
    port.create("['?']", "{'id':'a','port':'?'}").orThrow();
    assertThat(port.upsert("['\\ud83d']", "{'id':'a','port':'\\ud83d'}").errorMessage())
        .contains("valid Unicode");
  }

  @Test
  void aRenamedItemKeepsItsValue() {
    port.create(GENOA, boat("a", 1));
    port.send(Verb.PUT, "docs/a", key(GENOA), boat("b", 1)).orThrow();
    assertThat(port.create(GENOA, boat("a", 1)).errorMessage()).contains("'b'");
  }

  @Test
  void thePolicyIsFixedAtCreation() {
    JsonObject without =
        port.container().definition().toBuilder().remove("uniqueKeyPolicy").build();
    Reply reply =
        SERVER
            .client()
            .send(Verb.PUT, port.container().name().path(), new Headers(), Json.toBytes(without))
            .join();
    assertThat(reply.status()).isEqualTo(403);
  }
}
