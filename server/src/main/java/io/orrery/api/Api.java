package io.orrery.api;

import io.orrery.api.advice.Observer;
import io.orrery.api.auth.Authorizer;
import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.api.controls.TestControls;
import io.orrery.api.logs.RequestLogs;
import io.orrery.engine.Engine;
import io.orrery.engine.metering.Meter;
import io.orrery.engine.metering.Target;
import io.orrery.jobs.Jobs;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Consistency;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.partition.Priority;
import io.orrery.partition.RequestUnits;
import io.orrery.script.Scripts;
import io.orrery.store.StoreException;
import io.orrery.workload.recording.Recorder;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Authorizes a request, runs its handler, and adds what every response carries. */
public final class Api implements Service {
  private final Engine engine;
  private final Scripts scripts;
  private final Authorizer authorizer;
  private final @Nullable TestControls controls;
  private final Router router;
  private final RequestLogs logs;
  private final Observer observer = new Observer(new Recorder());
  private volatile Runnable beforeOwnApi = () -> {};

  /**
   * Makes the API of one engine.
   *
   * @param controls null unless the server is for tests
   * @param workers runs the handlers that scan or wait
   */
  public Api(
      Engine engine,
      Jobs jobs,
      Scripts scripts,
      Authorizer authorizer,
      @Nullable TestControls controls,
      Executor workers) {
    this.controls = controls;
    this.engine = engine;
    this.scripts = scripts;
    this.authorizer = authorizer;
    this.router = new Router(workers);
    new RouteTable(router).addAll();
    logs = new RequestLogs(engine.clock());
    LogRoutes.addTo(router, logs);
    new ControlRoutes(router, controls).addAll();
    ScriptRoutes.addTo(router);
    UserRoutes.addTo(router, authorizer.resourceTokens());
    JobRoutes.addTo(router, jobs);
    BackupRoutes.addTo(router);
    AdviceRoutes.addTo(router, observer.recorder());
  }

  public Recorder recorder() {
    return observer.recorder();
  }

  /** Has some work done before each request under {@code /_orrery/}, once that is authorized. */
  public void beforeOwnApi(Runnable work) {
    beforeOwnApi = work;
  }

  Set<Router.Address> routes() {
    return router.addresses();
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    var call =
        new Call(request, engine, scripts, engine.metering().newMeter(terms(request.headers())));
    return run(call)
        .handle(
            (response, failure) -> finish(call, failure == null ? response : fail(call, failure)));
  }

  private CompletableFuture<Response> run(Call call) {
    try {
      authorizer.check(call);
      if (call.path().isOrreryApi()) {
        beforeOwnApi.run();
      }
      observer.before(call);
      logs.watch(call);
      if (controls != null) {
        controls.before(call);
      }
      return router.find(call.request()).handle(call);
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private Meter.Terms terms(Headers headers) {
    Consistency consistency =
        headers
            .get(Header.CONSISTENCY_LEVEL)
            .flatMap(Consistency::named)
            .orElse(engine.consistency());
    boolean low = headers.get(Header.PRIORITY_LEVEL).orElse("").equalsIgnoreCase("Low");
    return new Meter.Terms(
        low ? Priority.LOW : Priority.HIGH,
        consistency.readsQuorum(),
        headers.isTrue(Header.SKIP_BUDGET));
  }

  private static Response fail(Call call, Throwable failure) {
    RequestException error = asRequestError(failure);
    if (error.failure() == Failure.THROTTLED) {
      call.meter().addUnbudgeted(RequestUnits.THROTTLED);
    } else if (error.failure().status() == Failure.NOT_FOUND.status()
        && call.meter().total() == 0) {
      call.meter().addUnbudgeted(RequestUnits.FAILED_READ);
    }
    return Response.error(error);
  }

  /** What a client is told of a failure. */
  public static RequestException asRequestError(Throwable thrown) {
    Throwable failure = Failure.unwrap(thrown);
    if (failure instanceof RequestException expected) {
      return expected;
    }
    if (failure instanceof StoreException) {
      return Failure.UNAVAILABLE.because("%s", String.valueOf(failure.getMessage()));
    }
    LoggerFactory.getLogger(Api.class).error("A request failed unexpectedly", failure);
    return Failure.INTERNAL.because("Orrery met a fault of its own. Its log has the details.");
  }

  private Response finish(Call call, Response response) {
    observer.after(call, response);
    if (controls != null) {
      controls.after(call, response);
    }
    Headers headers = response.headers();
    headers.set(Header.ACTIVITY_ID, call.headers().get(Header.ACTIVITY_ID).orElseGet(Api::newId));
    headers.set(Header.REQUEST_CHARGE, chargeText(call.meter().total()));
    if (!headers.has(Header.OWNER_PATH)) {
      call.foundContainer()
          .ifPresent(
              container ->
                  headers
                      .set(Header.OWNER_PATH, container.encodedPath())
                      .set(Header.OWNER_RID, container.rid()));
    }
    call.meter().lastTarget().ifPresent(target -> addSession(headers, target));
    return logs.note(call, response);
  }

  /** Reads are never behind an acknowledged write, so tokens are given out but never checked. */
  private static void addSession(Headers headers, Target target) {
    int range = target.partition().id();
    long lsn = target.partition().counters().lsn();
    headers.set(Header.RANGE_ID, range).set(Header.LSN, lsn);
    headers.set(Header.SESSION_TOKEN, range + ":-1#" + lsn);
  }

  /** Two decimals at most, and never an exponent. */
  private static String chargeText(double charge) {
    long hundredths = Math.round(charge * 100);
    long fraction = hundredths % 100;
    return hundredths / 100 + (fraction == 0 ? "" : (fraction < 10 ? ".0" : ".") + fraction);
  }

  private static String newId() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
