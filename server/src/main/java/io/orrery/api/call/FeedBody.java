package io.orrery.api.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.orrery.model.Json;
import io.orrery.model.JsonValue;
import io.orrery.model.protocol.Header;

/** Builds one page of a feed from rows that are JSON already. */
public final class FeedBody {
  private final ByteArrayBuilder bytes = new ByteArrayBuilder();
  private int count;

  /**
   * Starts a page.
   *
   * @param name the property that holds the rows, such as {@code Documents}
   */
  public FeedBody(String ownerRid, String name) {
    bytes.write(("{\"_rid\":\"" + ownerRid + "\",\"" + name + "\":[").getBytes(UTF_8));
  }

  public void add(JsonValue row) {
    add(Json.toBytes(row));
  }

  public void add(byte[] row) {
    add(row, 0, row.length);
  }

  public void add(byte[] row, int offset, int length) {
    if (count++ > 0) {
      bytes.write(',');
    }
    bytes.write(row, offset, length);
  }

  public int count() {
    return count;
  }

  public Response toResponse() {
    bytes.write(("],\"_count\":" + count + "}").getBytes(UTF_8));
    return Response.of(Response.OK, bytes.toByteArray()).with(Header.ITEM_COUNT, count);
  }
}
