package io.orrery.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;

/** Checks that a request is signed with the account key, and recently. */
public final class Authorizer {
  private static final String MASTER_PREFIX = "type=master&ver=1.0&sig=";
  private static final String ENTRA_PREFIX = "type=aad&";
  private static final Duration DATE_WINDOW = Duration.ofMinutes(15);

  private final AccountKey key;
  private final BearerTokens bearerTokens;
  private final boolean anyEntraToken;
  private final InstantSource clock;

  /** A busy client sends the same date thousands of times, and parsing it is slow. */
  private volatile ParsedDate lastDate = new ParsedDate("", Instant.EPOCH);

  private record ParsedDate(String text, Instant instant) {}

  public Authorizer(AccountKey key, Credentials credentials, InstantSource clock) {
    this.key = key;
    this.bearerTokens = new BearerTokens(key, credentials);
    this.anyEntraToken = credentials.anyEntraToken();
    this.clock = clock;
  }

  /** Throws a 401 or a 403 unless the request may go ahead. */
  public void check(Request request) {
    if (bearerTokens.admit(request)) {
      return;
    }
    Headers headers = request.headers();
    String token =
        decode(headers.get(Header.AUTHORIZATION).orElseThrow(() -> lacks("authorization")));
    if (token.startsWith(ENTRA_PREFIX)) {
      checkEntraAllowed();
      return;
    }
    byte[] signature = signatureIn(token);
    String date =
        headers
            .get(Header.MS_DATE)
            .or(() -> headers.get(Header.DATE))
            .orElseThrow(() -> lacks("x-ms-date"));
    ResourcePath path = request.subject();
    String expected = textToSign(request, path.signedType(), path.signedLink(), true);
    if (!key.signed(expected, signature) && !signedAnotherWay(request, signature)) {
      throw Failure.UNAUTHORIZED.because(
          "The signature is wrong. Check the account key. The server signed this text: '%s'",
          expected);
    }
    checkRecent(date);
  }

  /** SDKs differ on the Date line, on links made of rids, and on the type of a delete by key. */
  private boolean signedAnotherWay(Request request, byte[] signature) {
    ResourcePath path = request.subject();
    boolean deletesByKey = path.segments().contains("partitionkeydelete");
    String type = deletesByKey ? "partitionkey" : path.signedType();
    return List.of(
            textToSign(request, path.signedType(), path.signedLink(), false),
            textToSign(request, type, path.namedLink(), false))
        .stream()
        .anyMatch(text -> key.signed(text, signature));
  }

  private static String textToSign(
      Request request, String type, String link, boolean withHttpDate) {
    Headers headers = request.headers();
    // The date that is checked must be one that was signed.
    boolean signsHttpDate = withHttpDate || !headers.has(Header.MS_DATE);
    return AccountKey.textToSign(
        request.verb(),
        type,
        link,
        headers.get(Header.MS_DATE).orElse(""),
        signsHttpDate ? headers.get(Header.DATE).orElse("") : "");
  }

  private void checkEntraAllowed() {
    if (!anyEntraToken) {
      throw Failure.UNAUTHORIZED.because(
          "Orrery cannot check Entra ID tokens. Use the account key, or start the server with"
              + " --accept-any-token.");
    }
  }

  private static String decode(String header) {
    try {
      return URLDecoder.decode(header.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw badlyEncoded();
    }
  }

  private static byte[] signatureIn(String token) {
    if (!token.startsWith(MASTER_PREFIX)) {
      throw Failure.UNAUTHORIZED.because(
          "The authorization header must be a signature made with the account key: %s...",
          MASTER_PREFIX);
    }
    try {
      return Base64.getDecoder().decode(token.substring(MASTER_PREFIX.length()));
    } catch (IllegalArgumentException e) {
      throw badlyEncoded();
    }
  }

  private static RequestException badlyEncoded() {
    return Failure.UNAUTHORIZED.because("The authorization header is not encoded properly.");
  }

  private void checkRecent(String date) {
    ParsedDate parsed = lastDate;
    if (!parsed.text.equals(date)) {
      Instant instant =
          HttpDate.parse(date)
              .orElseThrow(() -> Failure.UNAUTHORIZED.because("'%s' is not an HTTP date.", date));
      parsed = new ParsedDate(date, instant);
      lastDate = parsed;
    }
    long skewSeconds = Math.abs(clock.millis() / 1000 - parsed.instant.getEpochSecond());
    if (skewSeconds > DATE_WINDOW.toSeconds()) {
      throw Failure.FORBIDDEN.because(
          "The request is dated %s, more than 15 minutes from the server's time, %s. Check the"
              + " client's clock.",
          date, HttpDate.format(clock.instant()));
    }
  }

  private static RequestException lacks(String header) {
    return Failure.UNAUTHORIZED.because("The request has no %s header. Sign it.", header);
  }
}
