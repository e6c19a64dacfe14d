package io.orrery.cluster;

import io.orrery.api.Api;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.engine.Engine;
import io.orrery.engine.threads.ThreadPool;
import io.orrery.model.Failure;
import io.orrery.model.JsonRecords;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.store.Backoff;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Answers any request: here if it belongs here, and otherwise by asking the node where it does. */
final class ClusterService implements Service, AutoCloseable {
  private static final int THREADS = 96;

  /** Longer than a dead node takes to be noticed and to lose its locks. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final ClusterNode node;
  private final Engine engine;
  private final Service local;
  private final Membership membership;
  private final Peers peers;
  private final News news;
  private final Roundup roundup;

  /** Every read of the store blocks. Two pools, or two nodes could each wait for the other. */
  private final ThreadPool fromClients = new ThreadPool("request", THREADS);

  private final ThreadPool fromNodes = new ThreadPool("forwarded", THREADS);

  ClusterService(
      ClusterNode node, Engine engine, Api local, Membership membership, Peers peers, News news) {
    this.node = node;
    this.engine = engine;
    this.local = local;
    this.membership = membership;
    this.peers = peers;
    this.news = news;
    this.roundup = new Roundup(engine.catalog(), membership, peers, news, local.recorder());
    local.beforeOwnApi(roundup::gather);
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {

    try {
      if (!Peers.isForNodes(request)) {
        return CompletableFuture.supplyAsync(
            () -> answering(() -> untilSettled(request)), fromClients);
      }
      if (!peers.isFromNode(request)) {
        throw Failure.UNAUTHORIZED.because(
            "Only a node of this cluster may call %s.", request.path());
      }
      return CompletableFuture.supplyAsync(() -> answering(() -> answerNode(request)), fromNodes);
    } catch (RequestException refusal) {
      return CompletableFuture.completedFuture(Response.error(refusal));
    }
  }

  private static Response answering(Supplier<Response> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      return Response.error(Api.asRequestError(e));
    }
  }

  /** A forwarded request goes no further, even if this node would have sent it elsewhere. */
  private Response answerNode(Request call) {
    if (call.path().equals(Peers.NEWS)) {
      news.receive(JsonRecords.parse(call.body(), News.Message.class));
      return Response.empty(Response.NO_CONTENT);
    }
    if (call.path().equals(Peers.ROUNDUP)) {
      return Response.ok(roundup.answer());
    }
    Request request = Envelope.request(call.body());
    return Response.of(Response.OK, Envelope.of(answering(() -> here(request, route(request)))));
  }

  private Response untilSettled(Request request) {
    var backoff = new Backoff(PATIENCE);
    do {
      Response response = answering(() -> attempt(request));
      if (!ownerChanged(response)) {
        return response;
      }
    } while (backoff.awaitRetry());
    throw Failure.UNAVAILABLE.because(
        "No node of the cluster could take the request. Retry shortly.");
  }

  private static boolean ownerChanged(Response response) {
    return response.status() == Failure.OWNER_CHANGED.status()
        && response.headers().integer(Header.SUBSTATUS).orElse(0)
            == Failure.OWNER_CHANGED.substatus();
  }

  private Response attempt(Request request) {
    Route route = route(request);
    Optional<Member> other = route.node(membership).filter(each -> each.id() != membership.id());
    if (other.isEmpty()) {
      return here(request, route);
    }
    try {
      return peers.forward(other.get(), request);
    } catch (Peers.Unanswered silence) {
      if (route.onlyReads() && !route.needsLeader()) {
        // It needs no lease, so it need not wait until the silent node is dropped.
        return here(request, route);
      }
      if (silence.mayHaveArrived() && !route.onlyReads()) {
        throw Failure.UNAVAILABLE.because(
            "The node at %s stopped answering. The write may or may not have been stored.",
            other.get());
      }
      throw FencedStore.ownerChanged();
    }
  }

  private Route route(Request request) {
    node.refreshCatalog();
    return Route.of(request, engine);
  }

  private Response here(Request request, Route route) {
    if (route.needsLeader() && !node.isLeading()) {
      throw FencedStore.ownerChanged();
    }

    if (route.container() != null && route.partition() == null) {
      node.refreshCounters(route.container());
    }
    return local.serve(request).join();
  }

  @Override
  public void close() {
    fromClients.close();
    fromNodes.close();
  }
}
