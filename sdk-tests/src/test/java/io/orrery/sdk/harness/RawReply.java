package io.orrery.sdk.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** The answer to a {@link RawRequest}. */
public record RawReply(HttpResponse<byte[]> response) {
  public int status() {
    return response.statusCode();
  }

  public int substatus() {
    return (int) response.headers().firstValueAsLong("x-ms-substatus").orElse(0);
  }

  /** The header's value, or null. */
  public String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  public String body() {
    return new String(response.body(), StandardCharsets.UTF_8);
  }

  public JsonNode json() {
    try {
      return Sdk.JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
