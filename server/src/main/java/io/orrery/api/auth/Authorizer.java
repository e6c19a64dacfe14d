package io.orrery.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.api.call.Call;
import io.orrery.api.call.Request;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.AccountKey;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import io.orrery.model.protocol.HttpDate;
import io.orrery.model.protocol.ResourcePath;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.net.PercentCodec;

/** Checks that a request was signed recently with a key, or has a token, that allows it. */
public final class Authorizer {
  private static final String MASTER_PREFIX = "type=master&ver=1.0&sig=";
  private static final String ENTRA_PREFIX = "type=aad&";
  private static final PercentCodec PERCENT = new PercentCodec();
  private static final Duration DATE_WINDOW = Duration.ofMinutes(15);

  private final List<AccountKey> keys;
  private final List<AccountKey> readOnlyKeys;
  private final ResourceTokens resourceTokens;
  private final BearerTokens bearerTokens;
  private final boolean anyEntraToken;
  private final InstantSource clock;

  /** A busy client sends the same date thousands of times, and parsing it is slow. */
  private volatile ParsedDate lastDate = new ParsedDate("", Instant.EPOCH);

  private record ParsedDate(String text, Instant instant) {}

  public Authorizer(AccountKey key, Credentials credentials, InstantSource clock) {
    this.keys = Stream.concat(Stream.of(key), credentials.secondaryKeys().stream()).toList();
    this.readOnlyKeys = credentials.readOnlyKeys();
    this.resourceTokens = new ResourceTokens(keys, clock);
    this.bearerTokens = new BearerTokens(key, credentials);
    this.anyEntraToken = credentials.anyEntraToken();
    this.clock = clock;
  }

  public ResourceTokens resourceTokens() {
    return resourceTokens;
  }

  /** Throws a 401 or a 403 unless the request may go ahead. */
  public void check(Call call) {
    check(
        call.request(),
        token -> {
          if (!new GrantCheck(resourceTokens.grantOf(token, call.engine()), call).passes()) {
            throw Failure.FORBIDDEN.because(
                "The resource token does not allow %s on %s, with this partition key if any.",
                call.request().verb(), call.path());
          }
        });
  }

  void check(Request request, Consumer<String> resourceTokenCheck) {
    if (bearerTokens.admit(request)) {
      return;
    }
    Headers headers = request.headers();
    String token =
        decode(headers.get(Header.AUTHORIZATION).orElseThrow(() -> lacks("authorization")));
    if (token.startsWith(ResourceTokens.PREFIX)) {
      resourceTokenCheck.accept(token);
      return;
    }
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
    if (!signedByAny(keys, request, expected, signature)) {
      if (!signedByAny(readOnlyKeys, request, expected, signature)) {
        throw Failure.UNAUTHORIZED.because(
            "The signature is wrong. Check the account key. The server signed this text: '%s'",
            expected);
      }
      if (!Intent.suitsReadOnlyKey(request)) {
        throw Failure.UNAUTHORIZED.because(
            "A read-only key cannot %s %s. Use a read-write key.", request.verb(), request.path());
      }
    }
    checkRecent(date);
  }

  private static boolean signedByAny(
      List<AccountKey> keys, Request request, String expected, byte[] signature) {
    for (AccountKey key : keys) {
      if (key.signed(expected, signature) || signedAnotherWay(key, request, signature)) {
        return true;
      }
    }
    return false;
  }

  /** SDKs differ on the Date line, on links made of rids, and on the type of a delete by key. */
  private static boolean signedAnotherWay(AccountKey key, Request request, byte[] signature) {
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
      return new String(PERCENT.decode(header.getBytes(UTF_8)), UTF_8);
    } catch (DecoderException e) {
      throw badlyEncoded();
    }
  }

  private static byte[] signatureIn(String token) {
    if (!token.startsWith(MASTER_PREFIX)) {
      throw Failure.UNAUTHORIZED.because(
          "The authorization header must be a resource token, or a signature made with a key: %s...",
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
