package io.orrery.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns JSON text into values and back. Text that is not JSON is a 400. */
public final class Json {
  /** Room for the deepest item inside an envelope, and shallow enough to recurse over. */
  private static final int MAX_PARSED_DEPTH = 256;

  /** Begins what the .NET SDK sends when it is told to use Cosmos DB's binary encoding. */
  private static final byte BINARY_JSON_MARK = (byte) 0x80;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_PARSED_DEPTH)
                  .maxNameLength(StreamReadConstraints.DEFAULT_MAX_STRING_LEN)
                  .build())
          .build();

  private Json() {}

  public static JsonValue parse(String text) {
    return parse(text.getBytes(UTF_8));
  }

  public static JsonValue parse(byte[] utf8) {
    return parse(utf8, 0, utf8.length);
  }

  public static JsonValue parse(byte[] utf8, int offset, int length) {
    try (JsonParser parser = FACTORY.createParser(utf8, offset, length)) {
      parser.nextToken();
      JsonValue value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "More text follows the value");
      }
      return value;
    } catch (IOException e) {
      if (length > 0 && utf8[offset] == BINARY_JSON_MARK) {
        throw Failure.BAD_REQUEST.because(
            "Binary JSON is not supported. Unset AZURE_COSMOS_BINARY_ENCODING_ENABLED.");
      }
      throw notJson(e);
    }
  }

  public static JsonObject parseObject(byte[] utf8) {
    if (parse(utf8) instanceof JsonObject object) {
      return object;
    }
    throw Failure.BAD_REQUEST.because("Expected a JSON object.");
  }

  public static JsonObject parseObject(String text) {
    return parseObject(text.getBytes(UTF_8));
  }

  static RequestException notJson(IOException cause) {
    String reason =
        cause instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : cause.getMessage();
    return Failure.BAD_REQUEST.because("The text is not valid JSON: %s.", String.valueOf(reason));
  }

  /** Reads the value that starts at the parser's current token, and stops on its last token. */
  public static JsonValue read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "It is empty");
    }
    return switch (token) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> readArray(parser);
      case VALUE_STRING -> new JsonString(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
      case VALUE_TRUE -> JsonBoolean.TRUE;
      case VALUE_FALSE -> JsonBoolean.FALSE;
      case VALUE_NULL -> JsonNull.NULL;
      default -> throw new JsonParseException(parser, "Expected a value");
    };
  }

  private static JsonObject readObject(JsonParser parser) throws IOException {
    JsonObject.Builder object = JsonObject.builder();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      object.put(name, read(parser));
    }
    return object.build();
  }

  private static JsonArray readArray(JsonParser parser) throws IOException {
    List<JsonValue> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(read(parser));
    }
    return new JsonArray(elements);
  }

  private static JsonNumber readNumber(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      return JsonNumber.of(parser.getLongValue());
    }
    double value = parser.getDoubleValue();
    if (!Double.isFinite(value)) {
      throw new JsonParseException(parser, "A number is too large for 64-bit floating point");
    }
    return JsonNumber.of(value);
  }

  public static String toText(JsonValue value) {
    return new String(toBytes(value), UTF_8);
  }

  public static byte[] toBytes(JsonValue value) {
    var bytes = new ByteArrayBuilder(FACTORY._getBufferRecycler());
    try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
      write(value, generator);
    } catch (JsonProcessingException e) {
      throw notJson(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.getClearAndRelease();
  }

  public static void write(JsonValue value, JsonGenerator out) throws IOException {
    switch (value.type()) {
      case UNDEFINED -> throw new IllegalArgumentException("undefined has no JSON form");
      case NULL -> out.writeNull();
      case BOOLEAN -> out.writeBoolean(value.isTrue());
      case NUMBER -> writeNumber((JsonNumber) value, out);
      case STRING -> out.writeString(((JsonString) value).value());
      case ARRAY -> writeArray((JsonArray) value, out);
      case OBJECT -> writeObject((JsonObject) value, out);
    }
  }

  private static void writeNumber(JsonNumber number, JsonGenerator out) throws IOException {
    double value = number.value();
    if (!Double.isFinite(value)) {
      throw Failure.BAD_REQUEST.because("The number %s has no JSON form.", value);
    }
    // Negative zero hashes to a partition key of its own, so it must keep its sign.
    if (number.isLong() && Double.compare(value, -0.0) != 0) {
      out.writeNumber(number.longValue());
    } else {
      out.writeNumber(value);
    }
  }

  private static void writeArray(JsonArray array, JsonGenerator out) throws IOException {
    out.writeStartArray();
    for (JsonValue element : array.elements()) {
      write(element, out);
    }
    out.writeEndArray();
  }

  private static void writeObject(JsonObject object, JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (Map.Entry<String, JsonValue> member : object.entries()) {
      out.writeFieldName(member.getKey());
      write(member.getValue(), out);
    }
    out.writeEndObject();
  }
}
