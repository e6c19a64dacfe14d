package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Response;
import io.orrery.engine.catalog.Container;
import io.orrery.engine.catalog.Layout;
import io.orrery.engine.catalog.Partition;
import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.KeyRange;
import io.orrery.partition.RequestUnits;

/** Operations on partition key ranges, by which SDKs route requests. */
public final class KeyRanges {
  private static final String FEED = "PartitionKeyRanges";

  private KeyRanges() {}

  /**
   * All live ranges, in one page so that they always tile the hash space. Java and .NET read this
   * as a change feed, and stop only at a 304.
   */
  public static Response list(Call call) {
    Container container = call.container();
    Layout layout = container.layout();
    call.meter().addUnbudgeted(RequestUnits.CONTAINER_METADATA);
    // With the serial in it, the tag of a deleted container never matches its namesake's.
    long version = (long) container.serial() << Integer.SIZE | layout.ranges().nextId();
    String etag = "\"" + version + "\"";
    if (call.headers().get(Header.IF_NONE_MATCH).map(etag::equals).orElse(false)) {
      return Response.empty(Response.NOT_MODIFIED).with(Header.ETAG, etag);
    }
    var body = new FeedBody(container.rid(), FEED);
    layout.partitions().forEach(partition -> body.add(json(container, layout, partition)));
    return body.toResponse().with(Header.ETAG, etag);
  }

  public static Response query(Call call) {
    Container container = call.container();
    Layout layout = container.layout();
    var feed = new MetadataFeed(container.rid(), FEED);
    layout.partitions().forEach(each -> feed.add(each.id(), json(container, layout, each)));
    return feed.page(call);
  }

  public static Response read(Call call) {
    Container container = call.container();
    Layout layout = container.layout();
    String id = call.path().id(2);
    call.meter().addUnbudgeted(RequestUnits.CONTAINER_METADATA);
    String property = call.path().isByRid() ? "_rid" : "id";
    return layout.partitions().stream()
        .map(partition -> json(container, layout, partition))
        .filter(range -> range.requiredString(property).equals(id))
        .findFirst()
        .map(range -> Response.resource(Response.OK, range))
        .orElseThrow(() -> Failure.NOT_FOUND.because("There is no partition key range '%s'.", id));
  }

  private static JsonObject json(Container container, Layout layout, Partition partition) {
    KeyRange range = partition.range();
    String rid = container.childRid(ResourceId.ChildKind.RANGE, range.id() + 1L);
    JsonObject.Builder json =
        JsonObject.builder()
            .put("id", Integer.toString(range.id()))
            .put("minInclusive", range.interval().min().toString())
            .put("maxExclusive", range.interval().max().toString())
            .put("ridPrefix", range.id())
            .put("throughputFraction", layout.ranges().shareOf(range))
            .put("status", "online")
            .put(
                "parents",
                JsonArray.ofStrings(range.parents().stream().map(String::valueOf).toList()))
            .put("lsn", partition.counters().lsn());
    var stamp = new Stamp(range.id(), layout.state().stamp().seconds());
    return Resources.stamped(json, rid, container.selfLink() + "pkranges/" + rid + "/", stamp)
        .build();
  }
}
