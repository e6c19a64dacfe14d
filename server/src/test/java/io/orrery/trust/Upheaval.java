package io.orrery.trust;

import static io.orrery.testing.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.orrery.client.ContainerClient;
import io.orrery.client.OrreryClient;
import io.orrery.client.Reply;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import io.orrery.model.JsonString;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.PartitionKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** Splits, merges, copies and deletes containers, one after another. */
final class Upheaval {
  private final SplittableRandom random;
  private final Set<String> deleted = new HashSet<>();
  private int scratches;

  /** The copy that was acknowledged and not yet being deleted, if there is one. */
  private String copying;

  private volatile String doing = "nothing";

  Upheaval(SplittableRandom random) {
    this.random = random;
  }

  /** What was under way when it was last cut short. */
  String doing() {
    return doing;
  }

  void step(OrreryClient client) throws InterruptedException {
    var jobs = new JobClient(client);
    if (random.nextInt(3) > 0) {
      doing = "a split or merge";
      Data.reshape(Data.container(client, Shop.CONTAINERS.get(random.nextInt(3))), random);
    } else if (copying == null) {
      doing = "a copy";
      String name = "scratch" + ++scratches;
      jobs.copy(
          new CopyRequest(
              name, "db/" + Shop.SOURCE, "db/" + name, List.of("/id"), null, false, false));
      copying = name;
    } else {
      doing = "a copy";
      JobReport job = jobs.awaitEnd(copying);
      assertThat(job.state()).as("%s", job).isEqualTo(JobReport.State.COMPLETED);
      assertThat(job.check().destinationItems()).isEqualTo(job.check().sourceItems());
      doing = "a container's deletion";
      delete(client);
    }
  }

  /** Deletes the finished copy under a writer, as a careless user would. */
  private void delete(OrreryClient client) {
    String name = copying;
    copying = null;
    ContainerClient doomed = Data.container(client, name);
    List<CompletableFuture<Reply>> writes = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      var key = PartitionKey.of(new JsonString("late" + i));
      writes.add(doomed.createItem(key, json("{'id':'late%d'}", i), new Headers()));
    }
    doomed.delete();
    deleted.add(name);
    writes.forEach(OrreryClient::await);
    new JobClient(client).forget(name);
  }

  /** Checks that acknowledged creations and deletions of containers have lasted. */
  void check(OrreryClient client) {
    List<String> names =
        client.containers("db").stream().map(each -> each.requiredString("id")).toList();
    assertThat(names).noneMatch(deleted::contains);
    if (copying != null) {
      assertThat(names).contains(copying);
    }
  }
}
