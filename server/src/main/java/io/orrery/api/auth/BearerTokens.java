package io.orrery.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Admits callers that cannot sign requests, such as Prometheus, to parts of Orrery's own API. */
record BearerTokens(AccountKey key, Credentials credentials) {
  private static final ResourcePath METRICS = ResourcePath.of(ResourcePath.ORRERY, "metrics");
  private static final String SCHEME = "Bearer ";

  /** Whether a request has a token that suits its path. Any other bearer token there is a 401. */
  boolean admit(Request request) {
    if (!request.path().isOrreryApi()) {
      return false;
    }
    String header = request.headers().get(Header.AUTHORIZATION).orElse("");
    if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return false;
    }
    String given = header.substring(SCHEME.length());
    if (credentials.testControls() && matches(given, key.reveal())) {
      return true;
    }
    if (!request.path().equals(METRICS)) {
      throw Failure.UNAUTHORIZED.because(
          "The bearer token must be the account key, of a server started with --test-controls.");
    }
    if (!matches(given, credentials.metricsToken())) {
      throw Failure.UNAUTHORIZED.because(
          "The bearer token is not the one that the server was given with --metrics-token.");
    }
    return true;
  }

  private static boolean matches(String given, @Nullable String secret) {
    return secret != null
        && !secret.isEmpty()
        && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
