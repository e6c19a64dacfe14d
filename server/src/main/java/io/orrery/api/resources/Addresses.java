package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Partition;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ReplicaPath;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells a client in Direct mode where ranges are served: where it asked, or at another node. */
public final class Addresses {
  private Addresses() {}

  public static Response list(Call call) {
    Request request = call.request();
    String here = request.origin().hostAndPort();
    Map<String, String> servers =
        request
            .parameter("$partitionKeyRangeIds")
            .map(ids -> serversOf(container(call), Set.copyOf(List.of(ids.split(",", -1))), here))
            .orElse(Map.of(ReplicaPath.MASTER, here));
    var body = new FeedBody("", "Addresss");
    servers.forEach(
        (id, server) -> {
          // Strong and bounded reads go to secondaries, and ask for addresses anew if there is
          // none.
          body.add(address(server, id, true));
          body.add(address(server, id, false));
        });
    return body.toResponse();
  }

  private static Container container(Call call) {
    ResourcePath subject = call.request().subject();
    if (!subject.shape().startsWith("/dbs/*/colls/*")) {
      throw Failure.BAD_REQUEST.because("$resolveFor must name a container, not %s.", subject);
    }
    var read =
        new Request(Verb.GET, subject, "", new Headers(), new byte[0], call.request().origin());
    return new Call(read, call.engine(), call.meter()).container();
  }

  /** Leaving out a retired range makes the client reload the ranges. */
  private static Map<String, String> serversOf(
      Container container, Set<String> wanted, String here) {
    Map<String, String> servers = new LinkedHashMap<>();
    for (Partition partition : container.layout().partitions()) {
      String id = Integer.toString(partition.id());
      if (wanted.contains(id)) {
        servers.put(id, container.ownership().servedElsewhere(container, partition).orElse(here));
      }
    }
    return servers;
  }

  /** The misspellings are the protocol's. */
  private static JsonObject address(String server, String rangeId, boolean primary) {
    return JsonObject.builder()
        .put("isPrimary", primary)
        .put("protocol", "rntbd")
        .put("physcialUri", "rntbd://" + server + ReplicaPath.of(rangeId, primary))
        .put("partitionKeyRangeId", rangeId)
        .put("partitionIndex", rangeId + "@0")
        .build();
  }
}
