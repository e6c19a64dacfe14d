package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.Response;
import io.orrery.engine.format.Stamp;
import io.orrery.model.JsonObject;
import io.orrery.model.protocol.Header;

/** What all resources but items have in common. */
public final class Resources {
  private Resources() {}

  /** Adds the system properties. */
  public static JsonObject.Builder stamped(
      JsonObject.Builder resource, String rid, String selfLink, Stamp stamp) {
    return resource
        .put("_rid", rid)
        .put("_self", selfLink)
        .put("_etag", stamp.etag())
        .put("_ts", stamp.seconds());
  }

  /** The answer to a read: the resource, or 304 if the client has this version. */
  public static Response read(Call call, JsonObject resource, Stamp stamp) {
    return call.alreadyHas(stamp)
        ? Response.empty(Response.NOT_MODIFIED).with(Header.ETAG, stamp.etag())
        : Response.resource(Response.OK, resource);
  }
}
