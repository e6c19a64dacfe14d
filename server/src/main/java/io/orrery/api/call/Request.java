package io.orrery.api.call;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;
import java.util.List;
import java.util.Optional;

/**
 * A request, whichever transport it came by.
 *
 * @param query the URL's query string, still encoded; empty if it has none
 */
public record Request(
    Verb verb, ResourcePath path, String query, Headers headers, byte[] body, Origin origin) {

  private static final ResourcePath ADDRESSES = ResourcePath.of("addresses");

  /** A parameter of the query string, decoded. */
  public Optional<String> parameter(String name) {
    try {
      return new QueryStringDecoder(query, false)
          .parameters().getOrDefault(name, List.of()).stream().findFirst();
    } catch (IllegalArgumentException e) {
      throw Failure.BAD_REQUEST.because("The URL's query is not percent-encoded properly.");
    }
  }

  /** What the request is about and is signed for: its path, or the one whose addresses it wants. */
  public ResourcePath subject() {
    return path.equals(ADDRESSES)
        ? parameter("$resolveFor").map(ResourcePath::parse).orElse(path)
        : path;
  }

  /**
   * How the client reached the server, which may be through a mapped port or another name.
   *
   * @param authority the host and, if given, the port
   */
  public record Origin(boolean tls, String authority) {
    public String hostAndPort() {
      boolean hasPort = authority.lastIndexOf(':') > authority.lastIndexOf(']');
      return hasPort ? authority : authority + (tls ? ":443" : ":80");
    }

    public String url() {
      return (tls ? "https://" : "http://") + authority + "/";
    }
  }
}
