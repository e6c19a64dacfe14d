package io.orrery.api;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.client.jobs.CopyRequest;
import io.orrery.client.jobs.JobAction;
import io.orrery.jobs.Jobs;
import io.orrery.model.protocol.Verb;

/** The routes of copy jobs and secondary indexes. */
final class JobRoutes {
  private static final String JOBS = "/_orrery/jobs";
  private static final String JOB = JOBS + "/*";

  private JobRoutes() {}

  static void addTo(Router router, Jobs jobs) {
    router.on(Verb.GET, JOBS).slow(call -> Response.ok(jobs.list()));
    router.on(Verb.POST, JOBS).slow(call -> Response.ok(jobs.copy(call.body(CopyRequest.class))));
    router.on(Verb.GET, JOB).slow(call -> Response.ok(jobs.read(name(call))));
    router.on(Verb.DELETE, JOB).slow(call -> forget(jobs, call));
    for (JobAction action : JobAction.values()) {
      router
          .on(Verb.POST, JOB + "/" + action.word())
          .slow(call -> Response.ok(jobs.act(name(call), action)));
    }
  }

  private static Response forget(Jobs jobs, Call call) {
    jobs.forget(name(call));
    return Response.empty(Response.NO_CONTENT);
  }

  private static String name(Call call) {
    return call.path().id(0);
  }
}
