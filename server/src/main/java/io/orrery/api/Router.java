package io.orrery.api;

import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.Verb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds a request's handler by its verb, the shape of its path and its headers, and runs it. */
final class Router {
  private final Executor workers;
  private final Map<String, List<Route>> routesByShape = new HashMap<>();

  /** A handler that may answer later, but never blocks. */
  interface Handler {
    CompletableFuture<Response> handle(Call call);
  }

  private record Route(Verb verb, Predicate<Headers> condition, Handler handler) {}

  Router(Executor workers) {
    this.workers = workers;
  }

  /** Starts a route. Of several that fit a request, the first to be added wins. */
  RouteBuilder on(Verb verb, String shape) {
    return new RouteBuilder(verb, shape, headers -> true);
  }

  /** A verb and a shape of path that have a route. */
  record Address(Verb verb, String shape) {}

  Set<Address> addresses() {
    Set<Address> all = new HashSet<>();
    routesByShape.forEach(
        (shape, routes) -> routes.forEach(route -> all.add(new Address(route.verb, shape))));
    return all;
  }

  Handler find(Request request) {
    List<Route> routes = routesByShape.get(request.path().shape());
    if (routes == null) {
      throw Failure.BAD_REQUEST.because("Orrery serves nothing at %s.", request.path());
    }
    for (Route route : routes) {
      if (route.verb == request.verb() && route.condition.test(request.headers())) {
        return route.handler;
      }
    }
    throw Failure.METHOD_NOT_ALLOWED.because(
        "%s is not allowed on %s.", request.verb(), request.path());
  }

  /** A route that lacks only its handler. */
  final class RouteBuilder {
    private final Verb verb;
    private final String shape;
    private final Predicate<Headers> condition;

    private RouteBuilder(Verb verb, String shape, Predicate<Headers> condition) {
      this.verb = verb;
      this.shape = shape;
      this.condition = condition;
    }

    RouteBuilder when(Predicate<Headers> newCondition) {
      return new RouteBuilder(verb, shape, newCondition);
    }

    RouteBuilder when(Header flag) {
      return when(headers -> headers.isTrue(flag));
    }

    /** For work of microseconds, done on the transport's own thread. */
    void quick(Function<Call, Response> handler) {
      async(call -> CompletableFuture.completedFuture(handler.apply(call)));
    }

    /** For work that scans or waits, done on a worker thread. */
    void slow(Function<Call, Response> handler) {
      async(call -> CompletableFuture.supplyAsync(() -> handler.apply(call), workers));
    }

    /** For work that starts on a worker thread, and then waits for a sync without holding it. */
    void slowAsync(Handler handler) {
      async(
          call ->
              CompletableFuture.completedFuture(call).thenComposeAsync(handler::handle, workers));
    }

    void async(Handler handler) {
      routesByShape
          .computeIfAbsent(shape, unused -> new ArrayList<>())
          .add(new Route(verb, condition, handler));
    }
  }
}
