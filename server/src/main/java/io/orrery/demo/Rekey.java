package io.orrery.demo;

import io.orrery.client.ContainerClient;
import io.orrery.client.ContainerName;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobClient;
import io.orrery.client.jobs.JobReport;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A tenant that has filled its key gets a longer one, by an online copy. */
final class Rekey implements Scenario {
  private static final String FULL_TENANT = "Apex";

  @Override
  public String name() {
    return "rekey";
  }

  @Override
  public String summary() {
    return "An online copy gives a full tenant a hierarchical key, and room again";
  }

  @Override
  public void play(Stage stage) {
    var tenants = new Tenants();
    stage.say("Six tenants write to a container keyed on /TenantId, until Apex reaches 20 GB.");
    Exhibit before = stage.newContainer("rekey-before", "/TenantId", 30_000);
    stage.show(before.load(tenants.skewedBySize()), "403/1014");

    var jobs = new JobClient(stage.client());
    ContainerClient target =
        stage.client().container(new ContainerName(Stage.DATABASE, "rekey-after"));
    target.key().ifPresent(earlier -> target.delete());
    String from = before.container().name().toString();
    String to = target.name().toString();
    stage.say(
        "A key cannot be changed in place, so the items are copied while the application runs:"
            + " orrery copy %s %s --partition-key /TenantId,/UserId --online --unthrottled",
        from, to);
    List<String> key = List.of("/" + Tenants.TENANT, "/" + Tenants.USER);
    String job = jobs.copy(new CopyRequest(null, from, to, key, null, true, true)).name();

    stage.say("Meanwhile writes go on to the old container, where Apex is still refused.");
    Map<String, Integer> more = Map.of(FULL_TENANT, 100, "Dynamo", 20);
    stage.show(before.load(tenants.items(more, Tenants.LARGE)), "403/1014");

    JobReport.Check counts = complete(jobs, job);
    stage.say(
        "The writers stop, and 'orrery jobs complete %s' counts %,d items in the source and %,d in"
            + " the destination. The application moves to the new container.",
        job, counts.sourceItems(), counts.destinationItems());
    var after = new Exhibit(target, target.key().orElseThrow(), stage.pace());
    Outcome outcome = after.load(tenants.items(more, Tenants.LARGE));
    stage.show(outcome, "403/1014");
    stage.show(after);
    stage.say(
        "Apex had %,d writes accepted and %,d refused. The 20 GB limit is now on each of its users.",
        outcome.of(FULL_TENANT).accepted(), outcome.of(FULL_TENANT).refused());
  }

  private static JobReport.Check complete(JobClient jobs, String name) {
    try {
      jobs.act(name, JobAction.COMPLETE);
      JobReport ended = jobs.awaitEnd(name);
      return Objects.requireNonNull(ended.check(), () -> "The copy stopped: " + ended.error());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The demo was interrupted", e);
    }
  }
}
