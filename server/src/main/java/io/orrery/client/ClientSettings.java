package io.orrery.client;

import io.orrery.model.protocol.AccountKey;
import java.net.URI;
import java.time.Duration;

/**
 * Where a client connects and how patient it is.
 *
 * @param connections the most requests on the wire at once; more wait their turn
 * @param timeout how long one request may stay unanswered
 * @param throttlePatience how long a request may wait in all to be retried after 429s; with zero,
 *     the caller sees every 429
 */
public record ClientSettings(
    URI endpoint, AccountKey key, int connections, Duration timeout, Duration throttlePatience) {

  public ClientSettings {
    boolean web = "http".equalsIgnoreCase(endpoint.getScheme()) || isTls(endpoint);
    if (!web || endpoint.getHost() == null) {
      throw new IllegalArgumentException("an endpoint looks like http://127.0.0.1:8081");
    }
  }

  /** Settings with 64 connections and a timeout of two minutes, which do not retry. */
  public static ClientSettings of(URI endpoint, AccountKey key) {
    return new ClientSettings(endpoint, key, 64, Duration.ofMinutes(2), Duration.ZERO);
  }

  public ClientSettings withConnections(int count) {
    return new ClientSettings(endpoint, key, count, timeout, throttlePatience);
  }

  public ClientSettings withTimeout(Duration limit) {
    return new ClientSettings(endpoint, key, connections, limit, throttlePatience);
  }

  public ClientSettings withThrottlePatience(Duration limit) {
    return new ClientSettings(endpoint, key, connections, timeout, limit);
  }

  boolean isTls() {
    return isTls(endpoint);
  }

  private static boolean isTls(URI endpoint) {
    return "https".equalsIgnoreCase(endpoint.getScheme());
  }

  int port() {
    int standard = isTls() ? 443 : 80;
    return endpoint.getPort() < 0 ? standard : endpoint.getPort();
  }
}
