package io.orrery.cluster;

import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.api.call.Scopes;
import io.orrery.api.query.Queries;
import io.orrery.engine.Engine;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.metering.Meter;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a request belongs.
 *
 * @param container the one that it names, if that exists
 * @param partition the only one that it can touch, if there is such a one
 * @param onlyReads whether it can safely be sent twice
 */
record Route(
    @Nullable Container container,
    @Nullable Partition partition,
    boolean onlyReads,
    boolean needsLeader) {
  private static final String CONTAINER = "/dbs/*/colls/*";
  private static final int CHILD_TYPE = 4;

  static Route of(Request request, Engine engine) {
    Headers headers = request.headers();
    boolean isFeed = request.path().steps().size() % 2 == 1;
    boolean onlyReads =
        request.verb() == Verb.GET
            || (isFeed && (headers.isTrue(Header.IS_QUERY_PLAN) || Queries.isQuery(headers)));
    Container container = null;
    Partition partition = null;
    try {
      if (new ResourcePath(request.path().steps()).shape().startsWith(CONTAINER)) {
        var call = new Call(request, engine, engine.metering().newMeter(Meter.Terms.EXEMPT));
        container = call.container();
        partition = touchesItems(request) ? onlyPartition(call) : null;
      }
    } catch (RequestException wrong) {
      // Any node can say what is wrong with it, once it has checked who is asking.
      return new Route(container, null, onlyReads, !onlyReads && container == null);
    }
    // Jobs, and what Orrery's own API changes, live with the leader.
    boolean needsLeader = request.path().isOrreryApi() || (partition == null && !onlyReads);
    return new Route(container, partition, onlyReads, needsLeader);
  }

  private static boolean touchesItems(Request request) {
    List<String> steps = request.path().steps();
    if (request.path().isOrreryApi() || steps.size() <= CHILD_TYPE) {
      return false;
    }
    return switch (steps.get(CHILD_TYPE)) {
      case "docs", "operations" -> true;
      case "sprocs" -> request.verb() == Verb.POST && steps.size() > CHILD_TYPE + 1;
      default -> false;
    };
  }

  private static @Nullable Partition onlyPartition(Call call) {
    List<Partition> touched =
        call.container().layout().overlapping(Scopes.ofQuery(call).interval());
    return touched.size() == 1 ? touched.get(0) : null;
  }

  /** The node that should answer, unless any may or none is known. */
  Optional<Member> node(Membership membership) {
    if (container != null && partition != null) {
      return membership.serverOf(container, partition);
    }
    return needsLeader ? membership.leader() : Optional.empty();
  }
}
