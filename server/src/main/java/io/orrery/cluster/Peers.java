package io.orrery.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.model.Failure;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.ResourcePath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Calls other nodes, and tells their calls from anyone else's. */
final class Peers {
  static final ResourcePath FORWARD = ResourcePath.of("node", "forward").inOrreryApi();
  static final ResourcePath NEWS = ResourcePath.of("node", "news").inOrreryApi();

  static final ResourcePath ROUNDUP = ResourcePath.of("node", "roundup").inOrreryApi();

  private static final ResourcePath PROBE = ResourcePath.of("alive");
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  private static final long LOOK_MILLIS = 200;

  /** How often a node that is slow to answer is probed, and how long it has for that. */
  private static final Duration PROBE_INTERVAL = Duration.ofSeconds(5);

  private final Membership membership;
  private final Cache<String, HttpClient> clients =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(5)).build();

  /** A call that got no answer. */
  static final class Unanswered extends RuntimeException {
    private final boolean mayHaveArrived;

    Unanswered(boolean mayHaveArrived) {
      super(null, null, false, false);
      this.mayHaveArrived = mayHaveArrived;
    }

    boolean mayHaveArrived() {
      return mayHaveArrived;
    }
  }

  Peers(Membership membership) {
    this.membership = membership;
  }

  static boolean isForNodes(Request request) {
    return List.of(FORWARD, NEWS, ROUNDUP).contains(request.path());
  }

  boolean isFromNode(Request request) {
    byte[] shown = request.headers().get(Header.AUTHORIZATION).orElse("").getBytes(UTF_8);
    return membership
        .self()
        .filter(self -> MessageDigest.isEqual(shown, self.secret().getBytes(UTF_8)))
        .isPresent();
  }

  /** Has another node answer a request. It waits for as long as that node is alive and in reach. */
  Response forward(Member node, Request request) {
    CompletableFuture<HttpResponse<byte[]>> pending =
        send(node, post(node, FORWARD, Envelope.of(request)));
    long probedNanos = System.nanoTime();
    while (membership.isAlive(node)) {
      pending
          .handle((reply, failure) -> true)
          .completeOnTimeout(false, LOOK_MILLIS, TimeUnit.MILLISECONDS)
          .join();
      if (pending.isDone()) {
        return answerOf(pending);
      }
      if (System.nanoTime() - probedNanos > PROBE_INTERVAL.toNanos()) {
        if (!isInReach(node) && !pending.isDone()) {
          break;
        }
        probedNanos = System.nanoTime();
      }
    }
    pending.cancel(true);
    throw new Unanswered(true);
  }

  /** A link that drops packets shows in no other way until TCP gives up, minutes later. */
  private boolean isInReach(Member node) {
    return send(node, HttpRequest.newBuilder(uriOf(node, PROBE)).timeout(PROBE_INTERVAL))
        .handle((reply, failure) -> reply != null)
        .join();
  }

  private static URI uriOf(Member node, ResourcePath path) {
    return URI.create("https://" + node.address() + path);
  }

  private static Response answerOf(CompletableFuture<HttpResponse<byte[]>> done) {
    try {
      HttpResponse<byte[]> reply = done.join();
      if (reply.statusCode() == Failure.TOO_LARGE.status()) {
        throw Failure.TOO_LARGE.because("The request is too large. An item can hold 2 MB.");
      }
      if (reply.statusCode() != Response.OK) {
        // Any other status is a refusal at the door, such as that of an overloaded node.
        throw new Unanswered(reply.statusCode() == Failure.INTERNAL.status());
      }
      return Envelope.response(reply.body());
    } catch (CompletionException e) {
      Throwable cause = e.getCause();
      throw new Unanswered(
          !(cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException));
    }
  }

  /** Makes a call that may be lost. The result never fails: it is empty if there was no answer. */
  CompletableFuture<Optional<byte[]>> ask(Member node, ResourcePath path, byte[] body) {
    return send(node, post(node, path, body).timeout(CONNECT_TIMEOUT))
        // That timeout ends with the head of the answer.
        .orTimeout(2 * CONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .handle(
            (reply, lost) ->
                Optional.ofNullable(reply)
                    .filter(each -> each.statusCode() == Response.OK)
                    .map(HttpResponse::body));
  }

  private static HttpRequest.Builder post(Member node, ResourcePath path, byte[] body) {
    return HttpRequest.newBuilder(uriOf(node, path))
        .header(Header.AUTHORIZATION.wireName(), node.secret())
        .POST(BodyPublishers.ofByteArray(body));
  }

  private CompletableFuture<HttpResponse<byte[]>> send(Member node, HttpRequest.Builder request) {
    return clients
        .get(node.certificate(), Peers::clientTrusting)
        .sendAsync(request.build(), BodyHandlers.ofByteArray());
  }

  private static HttpClient clientTrusting(String certificate) {
    try {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      var pem = new ByteArrayInputStream(certificate.getBytes(UTF_8));
      trusted.setCertificateEntry(
          "node", CertificateFactory.getInstance("X.509").generateCertificate(pem));
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      return HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(CONNECT_TIMEOUT)
          .sslContext(tls)
          .build();
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("A node's certificate cannot be read", e);
    }
  }
}
