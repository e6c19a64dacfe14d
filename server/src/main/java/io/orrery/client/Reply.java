package io.orrery.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonRecords;
import io.orrery.model.RequestException;
import io.orrery.model.protocol.Header;
import io.orrery.model.protocol.Headers;
import java.time.Duration;
import java.util.Optional;

/** The server's answer to one request, whatever its status. */
public record Reply(int status, Headers headers, byte[] body) {

  /** Whether the status is below 400, which includes 304. */
  public boolean isSuccess() {
    return status < 400;
  }

  /** This reply if it is a success; otherwise throws {@link ClientException}. */
  public Reply orThrow() {
    if (!isSuccess()) {
      throw new ClientException(this);
    }
    return this;
  }

  public int substatus() {
    return headers.integer(Header.SUBSTATUS).orElse(0);
  }

  /** The request units charged. */
  public double charge() {
    return headers.get(Header.REQUEST_CHARGE).map(Double::parseDouble).orElse(0.0);
  }

  public Duration retryAfter() {
    return Duration.ofMillis(headers.integer(Header.RETRY_AFTER_MS).orElse(0));
  }

  public Optional<String> continuation() {
    return headers.get(Header.CONTINUATION);
  }

  public String text() {
    return new String(body, UTF_8);
  }

  public JsonObject json() {
    return Json.parseObject(body);
  }

  public <T> T as(Class<T> recordType) {
    return JsonRecords.parse(body, recordType);
  }

  /** The message of an error body, or the status if there is none. */
  public String errorMessage() {
    try {
      return json().requiredString("message");
    } catch (RequestException noErrorBody) {
      return "The server answered with status " + status + ".";
    }
  }

  @Override
  public String toString() {
    return status + " " + text();
  }
}
