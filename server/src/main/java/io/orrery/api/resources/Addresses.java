package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Container;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ReplicaPath;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.List;
import java.util.Set;

/** Tells a client in Direct mode where ranges are served: always at the port that it asked on. */
public final class Addresses {
  private Addresses() {}

  public static Response list(Call call) {
    Request request = call.request();
    List<String> rangeIds =
        request
            .parameter("$partitionKeyRangeIds")
            .map(ids -> live(container(call), Set.copyOf(List.of(ids.split(",", -1)))))
            .orElse(List.of(ReplicaPath.MASTER));
    var body = new FeedBody("", "Addresss");
    for (String id : rangeIds) {
      // Strong and bounded reads go to secondaries, and ask for addresses anew if there is none.
      body.add(address(request.origin(), id, true));
      body.add(address(request.origin(), id, false));
    }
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
  private static List<String> live(Container container, Set<String> wanted) {
    return container.layout().partitions().stream()
        .map(partition -> Integer.toString(partition.id()))
        .filter(wanted::contains)
        .toList();
  }

  /** The misspellings are the protocol's. */
  private static JsonObject address(Request.Origin origin, String rangeId, boolean primary) {
    return JsonObject.builder()
        .put("isPrimary", primary)
        .put("protocol", "rntbd")
        .put("physcialUri", "rntbd://" + origin.hostAndPort() + ReplicaPath.of(rangeId, primary))
        .put("partitionKeyRangeId", rangeId)
        .put("partitionIndex", rangeId + "@0")
        .build();
  }
}
