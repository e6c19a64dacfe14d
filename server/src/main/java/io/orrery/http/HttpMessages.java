package io.orrery.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.AsciiString;
import io.netty.util.NetUtil;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.net.InetSocketAddress;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Translates between Netty's HTTP messages and the API's. */
final class HttpMessages {
  static final String VERSION =
      Objects.requireNonNullElse(
          HttpMessages.class.getPackage().getImplementationVersion(), "unpackaged");

  private static final AsciiString SERVER = AsciiString.of("Orrery/" + VERSION);

  /** Names are constants. Values may hold users' text, and so are still checked. */
  private static final HttpHeadersFactory RESPONSE_HEADERS =
      DefaultHttpHeadersFactory.headersFactory().withNameValidation(false);

  private static final Map<AsciiString, Header> HEADERS_BY_NAME = new HashMap<>();
  private static final Map<Header, AsciiString> NAMES = new EnumMap<>(Header.class);

  static {
    for (Header header : Header.values()) {
      AsciiString name = AsciiString.cached(header.wireName());
      HEADERS_BY_NAME.put(name, header);
      NAMES.put(header, name);
    }
  }

  private HttpMessages() {}

  static Request toRequest(HttpRequest http, byte[] body, boolean tls, Channel channel) {
    var headers = new Headers();
    for (var entries = http.headers().iteratorCharSequence(); entries.hasNext(); ) {
      Map.Entry<CharSequence, CharSequence> entry = entries.next();
      Header header = HEADERS_BY_NAME.get(AsciiString.of(entry.getKey()).toLowerCase());
      if (header != null) {
        String value = entry.getValue().toString();
        headers.set(header, header == Header.PARTITION_KEY ? asUtf8(value) : value);
      }
    }
    var uri = new QueryStringDecoder(http.uri());
    String host = http.headers().get(HttpHeaderNames.HOST);
    if (host == null) {
      host = NetUtil.toSocketAddressString((InetSocketAddress) channel.localAddress());
    }
    ResourcePath path = ResourcePath.parse(asUtf8(uri.rawPath()));
    return new Request(
        verb(http), path, uri.rawQuery(), headers, body, new Request.Origin(tls, host));
  }

  /** Netty reads one character for each byte. SDKs escape what is not ASCII, but curl does not. */
  private static String asUtf8(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private static Verb verb(HttpRequest http) {
    try {
      return Verb.valueOf(http.method().name());
    } catch (IllegalArgumentException e) {
      throw Failure.METHOD_NOT_ALLOWED.because("The method %s is not supported.", http.method());
    }
  }

  static FullHttpResponse toHttp(Response response, boolean keepAlive) {
    FullHttpResponse http =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(response.status()),
            Unpooled.wrappedBuffer(response.body()),
            RESPONSE_HEADERS.newHeaders(),
            EmptyHttpHeaders.INSTANCE);
    HttpHeaders headers = http.headers();
    headers.add(HttpHeaderNames.SERVER, SERVER);
    headers.addInt(HttpHeaderNames.CONTENT_LENGTH, response.body().length);
    if (!response.headers().has(Header.CONTENT_TYPE)) {
      headers.add(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
    }
    response.headers().forEach((header, value) -> headers.add(NAMES.get(header), latin1(value)));
    HttpUtil.setKeepAlive(http, keepAlive);
    return http;
  }

  /** Netty checks and copies this in bulk, and a string one character at a time. */
  private static AsciiString latin1(String text) {
    return new AsciiString(text.getBytes(ISO_8859_1), false);
  }
}
