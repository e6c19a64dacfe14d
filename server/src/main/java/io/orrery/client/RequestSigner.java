package io.orrery.client;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.time.Instant;
import java.time.InstantSource;

/** Builds signed HTTP requests. Used on the network thread only. */
final class RequestSigner {
  private static final String PROTOCOL_VERSION = "2020-07-15";

  private final AccountKey key;
  private final InstantSource clock;
  private long dateSecond = Long.MIN_VALUE;
  private String date = "";

  RequestSigner(AccountKey key, InstantSource clock) {
    this.key = key;
    this.clock = clock;
  }

  FullHttpRequest sign(Verb verb, ResourcePath path, Headers headers, byte[] body) {
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.valueOf(verb.name()),
            "/" + path.encoded(),
            Unpooled.wrappedBuffer(body));
    HttpHeaders out = request.headers();
    String now = currentDate();
    out.add(Header.MS_DATE.wireName(), now);
    out.add(Header.AUTHORIZATION.wireName(), key.authorization(verb, path, now));
    out.add(Header.VERSION.wireName(), PROTOCOL_VERSION);
    out.addInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
    if (body.length > 0) {
      out.add(HttpHeaderNames.CONTENT_TYPE, "application/json");
    }
    headers.forEach((header, value) -> out.set(header.wireName(), value));
    return request;
  }

  private String currentDate() {
    long second = clock.millis() / 1000;
    if (second != dateSecond) {
      dateSecond = second;
      date = HttpDate.format(Instant.ofEpochSecond(second));
    }
    return date;
  }
}
