package io.orrery.http;

import io.netty.util.NetUtil;
import io.orrery.api.call.Request;
import io.orrery.api.call.Response;
import io.orrery.api.call.Service;
import io.orrery.model.Failure;
import io.orrery.model.RequestException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Keeps web pages away from a server whose only protection is that it listens on loopback.
 *
 * <p>A page from another origin cannot send an authorization header, since no preflight is granted.
 * But a page whose own host name is pointed at 127.0.0.1 needs no preflight, and anyone can sign
 * with the well-known key. Its requests bear that name, so only names that no outsider controls are
 * served. Over TLS, the certificate does the same job.
 */
public final class HostCheck implements Service {
  private static final Pattern PORT = Pattern.compile(":\\d*$");

  /** Public name servers give out nothing under these, and Docker's name for its host is one. */
  private static final List<String> PRIVATE_SUFFIXES = List.of(".localhost", ".internal");

  private final List<String> ownNames;
  private final Service next;

  /** A connection sends the same one each time. */
  private volatile String lastAdmitted = "localhost";

  /**
   * Makes the check.
   *
   * @param ownNames the server's host names, of which any may begin with {@code *.}
   */
  public HostCheck(List<String> ownNames, Service next) {
    this.ownNames = ownNames.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    this.next = next;
  }

  @Override
  public CompletableFuture<Response> serve(Request request) {
    String authority = request.origin().authority();
    if (!request.origin().tls() && !authority.equals(lastAdmitted)) {
      String host = PORT.matcher(authority).replaceFirst("").toLowerCase(Locale.ROOT);
      if (!isOwn(host)) {
        RequestException refusal =
            Failure.FORBIDDEN.because(
                "Anyone can sign for this server, so without TLS it answers only to its own host"
                    + " names. Connect to localhost, or start it with --host-name %s.",
                host);
        return CompletableFuture.completedFuture(Response.error(refusal));
      }
      lastAdmitted = authority;
    }
    return next.serve(request);
  }

  private boolean isOwn(String host) {
    return NetUtil.isValidIpV4Address(host)
        || NetUtil.isValidIpV6Address(host)
        || PRIVATE_SUFFIXES.stream().anyMatch(host::endsWith)
        || ownNames.stream()
            .anyMatch(
                name ->
                    name.startsWith("*.") ? host.endsWith(name.substring(1)) : host.equals(name));
  }
}
