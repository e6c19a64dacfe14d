package io.orrery.sdk.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AzureKeyCredential;
import com.azure.cosmos.implementation.BaseAuthorizationTokenProvider;
import com.azure.cosmos.implementation.RequestVerb;
import com.azure.cosmos.implementation.Utils;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A request by name that no SDK would make, such as one under {@code /_orrery/}. */
public final class RawRequest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final BaseAuthorizationTokenProvider SIGNER =
      new BaseAuthorizationTokenProvider(new AzureKeyCredential(Orrery.KEY));

  private final URI uri;
  private final String verb;
  private final Map<String, String> headers = new HashMap<>();
  private byte[] body = new byte[0];

  RawRequest(URI endpoint, String verb, String path) {
    this.uri = endpoint.resolve(path);
    this.verb = verb;
    headers.put("x-ms-date", Utils.nowAsRFC1123());
  }

  public RawRequest header(String name, Object value) {
    headers.put(name, value.toString());
    return this;
  }

  /** Sets the body to JSON in which single quotes stand for double ones. */
  public RawRequest json(String template, Object... values) {
    return body(template.replace('\'', '"').formatted(values).getBytes(UTF_8));
  }

  public RawRequest body(byte[] bytes) {
    body = bytes;
    return this;
  }

  /** Sends the request, and returns the reply whatever its status. */
  public RawReply send() {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri)
            .timeout(Duration.ofMinutes(2))
            .method(verb, BodyPublishers.ofByteArray(body))
            .header("authorization", authorization());
    headers.forEach(request::setHeader);
    return new RawReply(HTTP.sendAsync(request.build(), BodyHandlers.ofByteArray()).join());
  }

  /** Sends the request, and asserts that it succeeds. */
  public RawReply ok() {
    RawReply reply = send();
    assertThat(reply.status()).as("%s %s: %s", verb, uri, reply.body()).isBetween(200, 299);
    return reply;
  }

  private String authorization() {
    List<String> segments = List.of(uri.getPath().replaceFirst("^/(_orrery/)?", "").split("/"));
    int linkLength = segments.size() / 2 * 2;
    String type = segments.get((segments.size() - 1) / 2 * 2);
    String link = String.join("/", segments.subList(0, linkLength));
    String token =
        SIGNER.generateKeyAuthorizationSignature(RequestVerb.valueOf(verb), link, type, headers);
    return URLEncoder.encode(token, UTF_8);
  }
}
