package io.orrery.testing;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Requests without a signature, as curl would send them. */
public final class PlainHttp {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private PlainHttp() {}

  public static HttpResponse<String> get(URI url) {
    return send(HttpRequest.newBuilder(url));
  }

  /** Single quotes in the body stand for double ones. */
  public static HttpResponse<String> send(
      String method, URI url, String authorization, String body) {
    return send(
        HttpRequest.newBuilder(url)
            .header("Authorization", authorization)
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}
