package io.orrery.api.items.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.Failure;
import io.orrery.model.Json;
import io.orrery.model.JsonArray;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.RequestException;
import io.orrery.partition.RequestUnits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Batches as JSON arrays, as the Java, JavaScript, Python and Go SDKs send them. */
final class JsonBatchCodec implements BatchCodec {

  @Override
  public List<BatchEntry> decode(byte[] body) {
    if (Json.parse(body) instanceof JsonArray operations) {
      return operations.elements().stream().map(JsonBatchCodec::entry).toList();
    }
    throw Failure.BAD_REQUEST.because("A batch must be a JSON array of operations.");
  }

  private static BatchEntry entry(JsonValue value) {
    if (!(value instanceof JsonObject json)) {
      throw Failure.BAD_REQUEST.because("Each operation of a batch must be a JSON object.");
    }
    return new BatchEntry(
        type(json.requiredString("operationType")),
        json.get("partitionKey") instanceof JsonArray key
            ? key.toString()
            : text(json, "partitionKey"),
        text(json, "id"),
        json.get("resourceBody"),
        text(json, "ifMatch"),
        text(json, "ifNoneMatch"),
        json.get("minimalReturnPreference").isTrue());
  }

  private static @Nullable String text(JsonObject json, String name) {
    return json.string(name).filter(text -> !text.isEmpty()).orElse(null);
  }

  private static BatchEntry.Type type(String name) {
    try {
      return BatchEntry.Type.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw Failure.BAD_REQUEST.because(
          "'%s' is not an operationType. Use Create, Upsert, Replace, Read, Delete or Patch.",
          name);
    }
  }

  @Override
  public byte[] encode(List<BatchResult> results) {
    var bytes = new ByteArrayBuilder();
    try (JsonGenerator out = Json.FACTORY.createGenerator(bytes)) {
      out.writeStartArray();
      for (BatchResult result : results) {
        out.writeStartObject();
        if (result instanceof BatchResult.Done done) {
          write(done, out);
        } else {
          write(((BatchResult.Failed) result).error(), out);
        }
        out.writeNumberField("requestCharge", RequestUnits.round(result.charge()));
        out.writeEndObject();
      }
      out.writeEndArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(BatchResult.Done done, JsonGenerator out) throws IOException {
    out.writeNumberField("statusCode", done.status());
    if (done.etag() != null) {
      out.writeStringField("eTag", done.etag());
    }
    StoredItem item = done.item();
    if (item != null) {
      out.writeFieldName("resourceBody");
      out.writeRawValue(new String(item.bytes(), StoredItem.JSON_OFFSET, item.size(), UTF_8));
    }
  }

  private static void write(RequestException error, JsonGenerator out) throws IOException {
    out.writeNumberField("statusCode", error.failure().status());
    if (error.substatus() != 0) {
      out.writeNumberField("subStatusCode", error.substatus());
    }
    if (error.retryAfter().isPresent()) {
      out.writeNumberField("retryAfterMilliseconds", error.retryAfter().get().toMillis());
    }
    if (error.failure() != Failure.FAILED_DEPENDENCY) {
      out.writeStringField("message", error.getMessage());
    }
  }
}
