package io.orrery.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** A client of Orrery's own API. */
final class Controls {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final URI root;
  private final String key;

  Controls(URI endpoint, String key) {
    this.root = URI.create("http://" + endpoint.getAuthority());
    this.key = key;
  }

  String certificate() {
    return send("GET", "/_explorer/emulator.pem", "");
  }

  JsonObject call(String method, String path) {
    return call(method, path, new JsonObject());
  }

  JsonObject call(String method, String path, JsonObject body) {
    String answer = send(method, "/_orrery/" + path, JsonWriter.string(body));
    try {
      return answer.isEmpty() ? new JsonObject() : JsonParser.object().from(answer);
    } catch (JsonParserException e) {
      throw new IllegalStateException("Orrery's answer is not JSON: " + answer, e);
    }
  }

  /** The path of an operation on a container named as in {@code shop/orders}. */
  static String pathOf(String container, String operation) {
    String[] names = container.split("/", -1);
    if (names.length != 2) {
      throw new IllegalArgumentException("Name a container as in shop/orders, not " + container);
    }
    return "dbs/" + encoded(names[0]) + "/colls/" + encoded(names[1]) + "/" + operation;
  }

  private static String encoded(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  private String send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(root.resolve(path))
            .method(method, BodyPublishers.ofString(body))
            .header("Authorization", "Bearer " + key)
            .timeout(TIMEOUT)
            .build();
    HttpResponse<String> response = http.sendAsync(request, BodyHandlers.ofString()).join();
    if (response.statusCode() >= 400) {
      throw new IllegalStateException("Orrery refused " + path + ": " + response.body());
    }
    return response.body();
  }
}
