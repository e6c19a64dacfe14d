package io.orrery.api.call;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;

/** A response, for any transport. A body is JSON unless the content type says otherwise. */
public record Response(int status, Headers headers, byte[] body) {
  public static final int OK = 200;
  public static final int CREATED = 201;
  public static final int NO_CONTENT = 204;
  public static final int NOT_MODIFIED = 304;

  private static final byte[] NO_BODY = {};

  public static Response of(int status, byte[] body) {
    return new Response(status, new Headers(), body);
  }

  public static Response empty(int status) {
    return of(status, NO_BODY);
  }

  public static Response json(int status, JsonValue body) {
    return of(status, Json.toBytes(body));
  }

  /** An answer of Orrery's own API. */
  public static Response ok(Record body) {
    return of(OK, JsonRecords.toBytes(body));
  }

  /** A resource, with its {@code _etag} as a header too. */
  public static Response resource(int status, JsonObject resource) {
    return json(status, resource).with(Header.ETAG, resource.requiredString("_etag"));
  }

  public static Response error(RequestException error) {
    JsonObject.Builder body =
        JsonObject.builder().put("code", error.failure().code()).put("message", error.getMessage());

    Response response = json(error.failure().status(), body.build());
    response.headers.set(Header.SUBSTATUS, error.substatus());
    error
        .retryAfter()
        .ifPresent(wait -> response.headers.set(Header.RETRY_AFTER_MS, wait.toMillis()));
    return response;
  }

  public Response with(Header header, String value) {
    headers.set(header, value);
    return this;
  }

  public Response with(Header header, long value) {
    headers.set(header, value);
    return this;
  }
}
