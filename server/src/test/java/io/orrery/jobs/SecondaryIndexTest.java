package io.orrery.jobs;

import static io.orrery.jobs.Following.indexed;
import static io.orrery.jobs.Following.items;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ClientException;
import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.Reply;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.engine.catalog.SecondaryIndex;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonString;
import io.orrery.model.PropertyPath;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.KeyDefinition;
import io.orrery.testing.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SecondaryIndexTest {
  private static final TestServer SERVER = new TestServer();
  private static final String ALL = "SELECT * FROM c";

  private final Following follow = new Following(SERVER);
  private final ContainerClient source =
      SERVER.newContainer("/id", "{}", new Headers().set(Header.INITIAL_PARTITIONS, 4));
  private final ContainerClient index = follow.beside(source, "-index");

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void aFilterThatFansOutInTheSourceVisitsOnePartitionOfTheIndex() throws InterruptedException {
    String job = follow.index(source, index, "/email", ALL);
    for (int i = 0; i < 20; i++) {
      SERVER.create(source, json("{'id':'%d','email':'%d@example.com'}", i, i));
    }
    follow.caughtUp(job);
    new PartitionClient(index).split(0);

    String sql = "SELECT VALUE c.email FROM c WHERE c.email = '7@example.com'";
    Reply direct = index.query(sql, new Headers()).iterator().next();
    double fanOut = 0;
    for (Reply page : source.query(sql, new Headers())) {
      fanOut += page.charge();
    }
    assertThat(direct.json().strings("Documents")).containsExactly("7@example.com");
    assertThat(direct.continuation()).isEmpty();
    assertThat(direct.charge()).isLessThan(fanOut / 3);
  }

  @Test
  void listedPropertiesAreFlattenedAndMissingOnesAreNull() throws InterruptedException {
    follow.put(source, "{'id':'1','to':{'city':'Oslo'},'n':1,'other':1}", "{'id':'2','n':2}");
    String job = follow.index(source, index, "/city,/n", "SELECT c.id, c.to.city, c['n'] FROM c");

    assertThat(follow.caughtUp(job).progress().lackingKey()).isEqualTo(Map.of("/city", 1L));
    assertThat(items(index))
        .map(item -> item.toBuilder().remove("id").build())
        .containsExactlyInAnyOrder(
            json("{'_id':'1','city':'Oslo','n':1}"), json("{'_id':'2','city':null,'n':2}"));
    assertThat(index.definition().get("materializedViewDefinition").get("status"))
        .isEqualTo(new JsonString("Active"));
  }

  @Test
  void anItemThatNoKeyCanHoldIsCountedAndHoldsUpNoOther() throws InterruptedException {
    follow.put(source, "{'id':'odd','k':1}");
    String job = follow.index(source, index, "/k", ALL);
    follow.caughtUp(job);
    follow.put(source, "{'id':'odd','k':[1]}", "{'id':'fine','k':1}");
    assertThat(follow.caughtUp(job).progress())
        .isEqualTo(new JobReport.Progress(1, 2, 1, Map.of()));
    assertThat(indexed(index)).containsExactly(json("{'id':'fine','k':1}"));

    follow.put(source, "{'id':'odd','k':2}");
    assertThat(follow.caughtUp(job).progress().leftOut()).isZero();
    assertThat(indexed(index)).containsExactlyInAnyOrderElementsOf(items(source));
  }

  @Test
  void anIndexWithAFullKeyGoesOnOnceTheSourceMakesRoom() throws InterruptedException {
    JobClient jobs = follow.jobs();
    var key = KeyDefinition.of(List.of(PropertyPath.of("k")));
    Headers scaled = new Headers().set(Header.STORAGE_SCALE, 10_000_000);
    String job = jobs.createIndex(index.name(), source.name().container(), key, ALL, scaled).name();
    String note = "x".repeat(1000);
    SERVER.create(source, json("{'id':'1','k':1,'note':'%s'}", note));
    follow.caughtUp(job);
    SERVER.create(source, json("{'id':'2','k':1,'note':'%s'}", note));
    assertThat(jobs.awaitEnd(job).error()).contains("20 GB");

    follow.put(source, "{'id':'1','k':1}");
    while (jobs.read(job).error() != null) {
      Thread.sleep(20);
    }
    assertThat(indexed(index)).containsExactlyInAnyOrderElementsOf(items(source));
  }

  @Test
  void anIndexIsReadOnlyAndIsDeletedBeforeItsSource() throws InterruptedException {
    String job = follow.index(source, index, "/k", ALL);
    follow.put(source, "{'id':'1','k':1}");
    follow.caughtUp(job);

    assertThat(SERVER.create(index, json("{'id':'2','k':1}")).status()).isEqualTo(403);
    assertThatThrownBy(() -> follow.delete(index, items(index).get(0)))
        .hasMessageContaining("read-only");
    assertThatThrownBy(() -> follow.jobs().act(job, JobAction.CANCEL))
        .hasMessageContaining("is deleted");
    assertThatThrownBy(source::delete).hasMessageContaining(index.name().toString());
    assertThat(source.definition().objects("materializedViews")).hasSize(1);

    index.delete();
    assertThat(follow.jobs().list()).extracting(JobReport::name).doesNotContain(job);
    source.delete();
  }

  @Test
  void aReplaceKeepsTheDefinition() {
    follow.index(source, index, "/k", ALL);
    JsonObject without = SecondaryIndex.removedFrom(index.definition());
    replace(without);
    assertThat(SERVER.live(index).definition().secondaryIndex()).isNotNull();

    JsonObject other = json("{'sourceCollectionId':'other','definition':'%s'}", ALL);
    assertThatThrownBy(
            () -> replace(without.toBuilder().put("materializedViewDefinition", other).build()))
        .hasMessageContaining("fixed");
    assertThatThrownBy(() -> replace(without.toBuilder().put("defaultTtl", 5).build()))
        .hasMessageContaining("time to live");
  }

  private void replace(JsonObject definition) {
    SERVER.client().call(Verb.PUT, index.name().path(), new Headers(), Json.toBytes(definition));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM c WHERE c.k = 1",
        "SELECT c.k AS j FROM c",
        "SELECT VALUE c.k FROM c",
        "SELECT DISTINCT c.k FROM c",
        "SELECT TOP 1 * FROM c",
        "SELECT c.k FROM c JOIN t IN c.tags",
        "SELECT c.k, LOWER(c.j) FROM c",
        "SELECT c.k, c._ts FROM c",
        "SELECT c.k, c.j.id FROM c",
        "SELECT c.j FROM c",
        "SELECT d.k FROM c",
        "SELECT * FROM c.child",
        "SELECT"
      })
  void aDefinitionThatAzureWouldRefuseIsRefused(String query) {
    assertThatThrownBy(() -> follow.index(source, index, "/k", query))
        .isInstanceOfSatisfying(ClientException.class, e -> assertThat(e.hasStatus(400)).isTrue());
    assertThat(index.key()).isEmpty();
  }
}
