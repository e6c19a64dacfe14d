package io.orrery.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Lets Prometheus, which cannot sign requests, read the metrics and nothing else. */
final class MetricsToken {
  private static final ResourcePath METRICS = ResourcePath.of(ResourcePath.ORRERY, "metrics");
  private static final String SCHEME = "Bearer ";

  private final @Nullable String token;

  MetricsToken(@Nullable String token) {
    this.token = token;
  }

  /** Whether this is a scrape with the token. A scrape with any other bearer token is a 401. */
  boolean admits(Request request) {
    String header = request.headers().get(Header.AUTHORIZATION).orElse("");
    if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        || !request.path().equals(METRICS)) {
      return false;
    }
    byte[] given = header.substring(SCHEME.length()).getBytes(UTF_8);
    if (token == null || token.isEmpty() || !MessageDigest.isEqual(given, token.getBytes(UTF_8))) {
      throw Failure.UNAUTHORIZED.because(
          "The bearer token is not the one that the server was given with --metrics-token.");
    }
    return true;
  }
}
