package io.orrery.api.controls;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.client.jobs.JobAction;
import io.orrery.client.jobs.JobReport;
import io.orrery.engine.Engine;
import io.orrery.jobs.Jobs;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import java.util.List;

/** The test controls of one server. They concern requests about items, and never metadata. */
public final class TestControls {
  private static final int CHILD_TYPE_STEP = 4;

  private final Engine engine;
  private final Jobs jobs;
  private final MovableClock clock;
  private final Faults faults = new Faults();
  private final UsageLog usage = new UsageLog();

  record Advance(long advanceSeconds) {}

  record Time(String now, long aheadSeconds) {}

  /** Takes the engine's own clock. */
  public TestControls(Engine engine, Jobs jobs, MovableClock clock) {
    this.engine = engine;
    this.jobs = jobs;
    this.clock = clock;
  }

  /** Call this before a request is handled. It throws if a test has asked for a failure. */
  public void before(Call call) {
    if (isAboutItems(call)) {
      faults.strike(call.container().toString());
    }
  }

  /** Call this with a request's response. */
  public void after(Call call, Response response) {
    if (call.foundContainer().isPresent() && isAboutItems(call)) {
      usage.note(call, response);
    }
  }

  /** An SDK fetches metadata and plans when it likes, which would make tests unrepeatable. */
  private static boolean isAboutItems(Call call) {
    List<String> steps = call.path().segments();
    if (call.path().isOrreryApi()
        || steps.size() <= CHILD_TYPE_STEP
        || call.meter().terms().exempt()) {
      return false;
    }
    return switch (steps.get(CHILD_TYPE_STEP)) {
      case "docs" -> !call.headers().isTrue(Header.IS_QUERY_PLAN);
      case "sprocs" -> call.request().verb() == Verb.POST && steps.size() > CHILD_TYPE_STEP + 1;
      case "operations" -> true;
      default -> false;
    };
  }

  public synchronized Response reset(Call call) {
    faults.clear();
    engine.catalog().databases().forEach(engine.catalog()::deleteDatabase);
    for (JobReport job : jobs.list().jobs()) {
      if (!job.state().isFinal()) {
        jobs.act(job.name(), JobAction.CANCEL);
      }
      jobs.forget(job.name());
    }
    // Last, when no budget or history is left that has seen the later time.
    clock.reset();
    return Response.empty(Response.NO_CONTENT);
  }

  public Response readClock(Call call) {
    return Response.ok(new Time(clock.instant().toString(), clock.aheadSeconds()));
  }

  /** Returns once what has expired is purged, so that sizes and feeds show it too. */
  public Response advanceClock(Call call) {
    clock.advance(call.body(Advance.class).advanceSeconds());
    engine.housekeeper().sweep();
    return readClock(call);
  }

  public Response addFault(Call call) {
    return Response.ok(faults.add(call.body(Faults.Fault.class)));
  }

  public Response readFaults(Call call) {
    return Response.ok(faults.pending());
  }

  public Response clearFaults(Call call) {
    return Response.ok(faults.clear());
  }

  public Response readUsage(Call call) {
    return Response.ok(usage.usage());
  }
}
