package io.orrery.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Maps records to JSON and back by their component names. Null components are left out, and a
 * component may be a {@link JsonValue}, {@link JsonObject} or {@link JsonArray}.
 *
 * <p>Loading this class is slow, so keep it off the server's start-up path.
 */
public final class JsonRecords {
  public static final ObjectMapper MAPPER =
      new ObjectMapper(Json.FACTORY.copy())
          .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
          .registerModule(
              new SimpleModule()
                  .addSerializer(JsonValue.class, new ValueWriter())
                  .addDeserializer(JsonValue.class, new ValueReader<>(JsonValue.class))
                  .addDeserializer(JsonObject.class, new ValueReader<>(JsonObject.class))
                  .addDeserializer(JsonArray.class, new ValueReader<>(JsonArray.class)));

  private JsonRecords() {}

  public static byte[] toBytes(Object record) {
    try {
      return MAPPER.writeValueAsBytes(record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a record; text that does not fit it is a 400. */
  public static <T> T parse(byte[] utf8, Class<T> type) {
    try {
      T record = MAPPER.readValue(utf8, type);
      if (record == null) {
        throw Failure.BAD_REQUEST.because("Expected a JSON object.");
      }
      return record;
    } catch (IOException e) {
      throw Json.notJson(e);
    }
  }

  private static final class ValueWriter extends JsonSerializer<JsonValue> {
    @Override
    public void serialize(JsonValue value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      Json.write(value, out);
    }
  }

  private static final class ValueReader<T extends JsonValue> extends JsonDeserializer<T> {
    private final Class<T> type;

    ValueReader(Class<T> type) {
      this.type = type;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      JsonValue value = Json.read(parser);
      if (!type.isInstance(value)) {
        return context.reportInputMismatch(type, "A value has the wrong type");
      }
      return type.cast(value);
    }
  }
}
