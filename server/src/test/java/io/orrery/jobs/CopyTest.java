package io.orrery.jobs;

import static io.orrery.jobs.Following.items;
import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.orrery.client.ContainerClient;
import io.orrery.client.PartitionClient;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.client.jobs.JobReport.State;
import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import io.orrery.server.ServerSettings;
import io.orrery.testing.ManualClock;
import io.orrery.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CopyTest {
  private static final ManualClock CLOCK = new ManualClock();
  private static final TestServer SERVER = new TestServer(ServerSettings.throwaway(), CLOCK);

  private final Following follow = new Following(SERVER);
  private final JobClient jobs = follow.jobs();
  private final ContainerClient source = SERVER.newContainer("/a");
  private final ContainerClient copy = follow.beside(source, "-copy");

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  @Test
  void aKeyChangesOnlyByACopyWhichKeepsTheOtherSettings() throws InterruptedException {
    ContainerClient orders =
        SERVER.newContainer(
            "/a",
            "{'defaultTtl':-1,'uniqueKeyPolicy':{'uniqueKeys':[{'paths':['/id']}]}}",
            new Headers().set(Header.OFFER_THROUGHPUT, 20_000).set(Header.STORAGE_SCALE, 7));
    follow.put(orders, "{'id':'1','a':1,'b':'x'}", "{'id':'2','a':2}", "{'id':'3','a':2,'b':null}");
    JsonObject longerKey = json("{'paths':['/a','/b'],'kind':'MultiHash','version':2}");
    byte[] replaced =
        Json.toBytes(orders.definition().toBuilder().put("partitionKey", longerKey).build());
    assertThatThrownBy(
            () -> SERVER.client().call(Verb.PUT, orders.name().path(), new Headers(), replaced))
        .hasMessageContaining("orrery copy");

    JobReport job = jobs.awaitEnd(follow.copy(orders, copy, "/a,/b", false));

    assertThat(job.state()).isEqualTo(State.COMPLETED);
    assertThat(job.check()).isEqualTo(new JobReport.Check(3, 3, false));
    assertThat(job.progress()).isEqualTo(new JobReport.Progress(3, 3, 0, Map.of("/b", 1L)));
    assertThat(job.charges().source()).isEqualTo(3);
    assertThat(job.charges().destination()).isGreaterThan(15);
    assertThat(items(copy)).containsExactlyInAnyOrderElementsOf(items(orders));
    assertThat(copy.definition().get("partitionKey")).isEqualTo(longerKey);
    for (String setting : List.of("defaultTtl", "uniqueKeyPolicy", "indexingPolicy")) {
      assertThat(copy.definition().get(setting)).isEqualTo(orders.definition().get(setting));
    }
    assertThat(copy.ranges()).hasSize(2);
    assertThat(SERVER.live(copy).state().scale().storage()).isEqualTo(7);
  }

  @Test
  void anOnlineCopyFollowsInsertsMovesAndDeletesUntilCompleted() throws InterruptedException {
    follow.put(source, "{'id':'moves','a':1,'b':1}", "{'id':'goes','a':1,'b':1}");
    String job = follow.copy(source, copy, "/b", true);
    follow.caughtUp(job);

    follow.put(source, "{'id':'moves','a':1,'b':2}", "{'id':'new','a':2,'b':1}");
    follow.delete(source, json("{'id':'goes','a':1}"));

    assertThat(follow.complete(job).check()).isEqualTo(new JobReport.Check(2, 2, false));
    assertThat(items(copy)).containsExactlyInAnyOrderElementsOf(items(source));
    assertThatThrownBy(() -> jobs.act(job, JobAction.RESUME)).hasMessageContaining("completed");
  }

  @Test
  void twoItemsThatWouldShareAKeyAndIdStopTheJobAndAreNamed() throws InterruptedException {
    follow.put(source, "{'id':'x','a':'north','b':1}", "{'id':'x','a':'south','b':1}");
    String job = follow.copy(source, copy, "/b", false);

    JobReport stopped = jobs.awaitEnd(job);
    assertThat(stopped.state()).isEqualTo(State.FAULTED);
    assertThat(stopped.error())
        .contains("'x' under [\"north\"] and 'x' under [\"south\"] would both be 'x' under [1]");
    assertThat(items(copy)).containsExactly(json("{'id':'x','a':'north','b':1}"));

    follow.put(source, "{'id':'x','a':'north','b':2}");
    jobs.act(job, JobAction.RESUME);
    assertThat(jobs.awaitEnd(job).state()).isEqualTo(State.COMPLETED);
    assertThat(items(copy)).containsExactlyInAnyOrderElementsOf(items(source));
  }

  @Test
  void itemsThatSwapPlacesAreNoCollision() throws InterruptedException {
    follow.put(source, "{'id':'x','a':1,'b':1}", "{'id':'x','a':2,'b':2}");
    String job = follow.copy(source, copy, "/b", true);
    follow.caughtUp(job);
    jobs.act(job, JobAction.PAUSE);
    follow.put(source, "{'id':'x','a':1,'b':2}", "{'id':'x','a':2,'b':1}");
    CLOCK.advance(Duration.ofSeconds(5));

    JobReport paused = jobs.read(job);
    assertThat(paused.state()).isEqualTo(State.PAUSED);
    assertThat(paused.lagSeconds()).isEqualTo(5);
    assertThat(follow.complete(job).state()).isEqualTo(State.COMPLETED);
    assertThat(items(copy)).containsExactlyInAnyOrderElementsOf(items(source));
  }

  @Test
  void whatOthersWroteToTheDestinationIsNeverOverwritten() throws InterruptedException {
    ContainerClient used = SERVER.newContainer("/b");
    follow.put(used, "{'id':'theirs','b':1}");
    follow.put(source, "{'id':'ours','a':1,'b':1}", "{'id':'theirs','a':1,'b':1}");
    String job = follow.copy(source, used, "/b", true);
    assertThat(jobs.awaitEnd(job).error()).contains("'theirs' under [1]", "another item");

    follow.delete(source, json("{'id':'theirs','a':1}"));
    follow.put(used, "{'id':'ours','b':1,'edited':true}");
    follow.put(source, "{'id':'ours','a':1,'b':1,'v':2}");
    assertThat(follow.complete(job).error()).contains("'ours' under [1] was changed both");
    assertThat(items(used)).contains(json("{'id':'ours','b':1,'edited':true}"));

    follow.delete(used, json("{'id':'ours','b':1}"));
    assertThat(follow.complete(job).check()).isEqualTo(new JobReport.Check(1, 2, false));
  }

  @Test
  void aThrottledCopyWaitsForTheBudgetAndACancelledOneCanBeRunAgain() throws InterruptedException {
    for (int i = 0; i < 100; i++) {
      SERVER.create(source, json("{'id':'%d','a':%d}", i, i));
    }
    ContainerClient slow =
        SERVER.newContainer("/id", "{}", new Headers().set(Header.OFFER_THROUGHPUT, 400));
    String job = follow.copy(source, slow, "/id", false);
    jobs.await(
        job, now -> new PartitionClient(slow).report().partitions().get(0).use().throttled() > 0);
    assertThatThrownBy(() -> follow.copy(source, slow, "/id", false)).hasMessageContaining(job);

    JobReport cancelled = jobs.act(job, JobAction.CANCEL);
    assertThat(cancelled.progress().copied()).isBetween(1L, 99L).isEqualTo(items(slow).size());
    jobs.forget(job);
    assertThat(jobs.list()).extracting(JobReport::name).doesNotContain(job);

    String from = source.name().toString();
    jobs.copy(new CopyRequest("again", from, slow.name().toString(), null, null, false, true));
    assertThat(jobs.awaitEnd("again").check()).isEqualTo(new JobReport.Check(100, 100, false));
  }

  @Test
  void expiredItemsAreNotCopied() throws InterruptedException {
    ContainerClient fading = SERVER.newContainer("/a", "{'defaultTtl':-1}", new Headers());
    follow.put(fading, "{'id':'old','a':1,'ttl':1}", "{'id':'kept','a':1}");
    CLOCK.advance(Duration.ofSeconds(2));
    jobs.awaitEnd(follow.copy(fading, copy, "/id", false));
    assertThat(items(copy)).containsExactly(json("{'id':'kept','a':1}"));
  }

  @Test
  void anItemThatNoKeyCanHoldIsNamed() throws InterruptedException {
    follow.put(source, "{'id':'fine','a':1,'b':1}", "{'id':'odd','a':1,'b':[1]}");
    assertThat(jobs.awaitEnd(follow.copy(source, copy, "/b", false)).error())
        .contains("'odd' under [1]", "must be a string");
  }

  @Test
  void deletingEitherSideStopsTheJob() throws InterruptedException {
    String job = follow.copy(source, copy, "/b", true);
    follow.caughtUp(job);
    source.delete();
    assertThat(jobs.awaitEnd(job).error()).contains(source.name() + " was deleted");
    assertThat(jobs.act(job, JobAction.CANCEL).state()).isEqualTo(State.CANCELLED);
  }

  @Test
  void aRequestThatCannotWorkCreatesNothing() {
    follow.put(source, "{'id':'1','a':1,'UserId':1}");
    assertThatThrownBy(() -> follow.copy(source, copy, "/userid", false))
        .hasMessageContaining("Did you mean /UserId?");
    assertThatThrownBy(() -> follow.copy(copy, source, "/a", false))
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> follow.copy(source, source, "/a", false))
        .hasMessageContaining("onto itself");
    assertThatThrownBy(() -> follow.copy(source, SERVER.newContainer("/c"), "/a", false))
        .hasMessageContaining("has the partition key /c");
    assertThatThrownBy(() -> jobs.copy(new CopyRequest(null, null, null, null, null, false, false)))
        .hasMessageContaining("database/container");
    assertThat(copy.key()).isEmpty();
  }
}
