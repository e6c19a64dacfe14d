package io.orrery.api.call;

import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.ResourcePath;
import io.orrery.model.protocol.Verb;

/**
 * A request, whichever transport it came by.
 *
 * @param query the URL's query string, still encoded; empty if it has none
 */
public record Request(
    Verb verb, ResourcePath path, String query, Headers headers, byte[] body, Origin origin) {

  /**
   * How the client reached the server, which may be through a mapped port or another name.
   *
   * @param authority the host and, if given, the port
   */
  public record Origin(boolean tls, String authority) {
    public String url() {
      return (tls ? "https://" : "http://") + authority + "/";
    }
  }
}
