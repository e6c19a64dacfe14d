package io.orrery.api.controls;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.api.query.Queries;
import io.orrery.engine.catalog.Container;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.PartitionKey;
import io.orrery.sql.BoundQuery;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Running totals of what applications have asked. A test reads them before and after its code. */
final class UsageLog {
  private static final int KEPT_FAN_OUTS = 100;
  private static final int KEPT_QUERY_CHARS = 1000;

  private final Deque<FanOut> recent = new ArrayDeque<>();
  private long requests;
  private long centiRu;
  private long fanOuts;

  /** A request that names no key or prefix, so would visit every partition however many. */
  record FanOut(String container, String partitionKey, String query) {}

  /**
   * The totals since the server started.
   *
   * @param recentFanOuts the last hundred, oldest first
   */
  record Usage(long requests, double requestCharge, long fanOuts, List<FanOut> recentFanOuts) {}

  void note(Call call, Response response) {
    Optional<String> fanOut =
        response.status() == Response.OK ? fanOutOf(call) : Optional.<String>empty();
    synchronized (this) {
      requests++;
      centiRu += Math.round(call.meter().total() * 100);
      fanOut.ifPresent(query -> addFanOut(call.container(), query));
    }
  }

  private void addFanOut(Container container, String query) {
    fanOuts++;
    String shown = query.substring(0, Math.min(query.length(), KEPT_QUERY_CHARS));
    recent.add(new FanOut(container.toString(), container.key().toString(), shown));
    if (recent.size() > KEPT_FAN_OUTS) {
      recent.remove();
    }
  }

  private static Optional<String> fanOutOf(Call call) {
    if (!call.path().shape().endsWith("/docs") || call.headers().has(Header.INCREMENTAL)) {
      return Optional.empty();
    }
    if (call.request().verb() == Verb.GET) {
      return call.keyHeader().filter(key -> key.size() > 0).isPresent()
          ? Optional.empty()
          : Optional.of("(a read of all items)");
    }
    if (!Queries.isQuery(call.headers())) {
      return Optional.empty();
    }
    BoundQuery query = Queries.bind(call, call.body());
    PartitionKey named = Queries.request(call, query).scope().key();
    boolean fansOut =
        (named == null || named.size() == 0) && query.keys(call.container().key()).isEverything();
    return fansOut ? Optional.of(query.source().text()) : Optional.empty();
  }

  synchronized Usage usage() {
    return new Usage(requests, centiRu / 100.0, fanOuts, List.copyOf(recent));
  }
}
