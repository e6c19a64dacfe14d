package io.orrery.cluster;

import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.model.JsonRecords;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A request or a response on its way between nodes: a length, a JSON head, then the body. */
final class Envelope {
  record RequestHead(
      Verb verb,
      List<String> path,
      String query,
      Map<Header, String> headers,
      Request.Origin origin) {}

  record ResponseHead(int status, Map<Header, String> headers) {}

  private Envelope() {}

  static byte[] of(Request request) {
    var head =
        new RequestHead(
            request.verb(),
            request.path().segments(),
            request.query(),
            mapOf(request.headers()),
            request.origin());
    return seal(head, request.body());
  }

  static byte[] of(Response response) {
    return seal(new ResponseHead(response.status(), mapOf(response.headers())), response.body());
  }

  static Request request(byte[] envelope) {
    RequestHead head = head(envelope, RequestHead.class);
    return new Request(
        head.verb(),
        new ResourcePath(head.path()),
        head.query(),
        headersOf(head.headers()),
        body(envelope),
        head.origin());
  }

  static Response response(byte[] envelope) {
    ResponseHead head = head(envelope, ResponseHead.class);
    return new Response(head.status(), headersOf(head.headers()), body(envelope));
  }

  private static byte[] seal(Record head, byte[] body) {
    byte[] json = JsonRecords.toBytes(head);
    ByteBuffer envelope = ByteBuffer.allocate(Integer.BYTES + json.length + body.length);
    return envelope.putInt(json.length).put(json).put(body).array();
  }

  private static <T> T head(byte[] envelope, Class<T> type) {
    return JsonRecords.parse(
        Arrays.copyOfRange(envelope, Integer.BYTES, bodyStart(envelope)), type);
  }

  private static byte[] body(byte[] envelope) {
    return Arrays.copyOfRange(envelope, bodyStart(envelope), envelope.length);
  }

  private static int bodyStart(byte[] envelope) {
    return Integer.BYTES + ByteBuffer.wrap(envelope).getInt();
  }

  private static Map<Header, String> mapOf(Headers headers) {
    Map<Header, String> map = new HashMap<>();
    headers.forEach(map::put);
    return map;
  }

  private static Headers headersOf(Map<Header, String> map) {
    var headers = new Headers();
    map.forEach(headers::set);
    return headers;
  }
}
