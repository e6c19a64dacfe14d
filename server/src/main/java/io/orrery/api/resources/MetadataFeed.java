package io.orrery.api.resources;

import io.orrery.api.call.Call;
import io.orrery.api.call.FeedBody;
import io.orrery.api.call.Response;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Verb;
import io.orrery.partition.RequestUnits;
import io.orrery.sql.BoundQuery;
import io.orrery.sql.SqlQuery;
import io.orrery.sql.function.QueryContext;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Lists or queries a feed of metadata, a page at a time. A list resumes after a serial number, so
 * deleting resources while paging through them skips none.
 */
public final class MetadataFeed {
  private final String ownerRid;
  private final String name;
  private final NavigableMap<Long, JsonValue> resources = new TreeMap<>();

  /**
   * Starts an empty feed.
   *
   * @param name the property of the response that holds the rows, such as {@code Databases}
   */
  public MetadataFeed(String ownerRid, String name) {
    this.ownerRid = ownerRid;
    this.name = name;
  }

  public void add(long serial, JsonObject resource) {
    resources.put(serial, resource);
  }

  public Response page(Call call) {
    call.meter().addUnbudgeted(RequestUnits.METADATA_READ);
    NavigableMap<Long, JsonValue> rows =
        call.request().verb() == Verb.GET ? resources : query(call);
    long from = call.headers().get(Header.CONTINUATION).map(MetadataFeed::position).orElse(0L);
    int pageSize = call.pageSize();
    var body = new FeedBody(ownerRid, name);
    for (var row : rows.tailMap(from).entrySet()) {
      if (body.count() == pageSize) {
        return body.toResponse().with(Header.CONTINUATION, row.getKey());
      }
      body.add(row.getValue());
    }
    return body.toResponse();
  }

  private NavigableMap<Long, JsonValue> query(Call call) {
    BoundQuery query = BoundQuery.of(SqlQuery.fromJson(call.body()));
    List<JsonValue> input = new ArrayList<>(resources.values());
    NavigableMap<Long, JsonValue> rows = new TreeMap<>();
    for (JsonValue row : query.evaluate(input, QueryContext.of(call.engine().clock()))) {
      rows.put((long) rows.size(), row);
    }
    return rows;
  }

  private static long position(String token) {
    try {
      return Long.parseLong(token);
    } catch (NumberFormatException e) {
      throw Failure.BAD_REQUEST.because("The continuation token is not one of this feed's.");
    }
  }
}
