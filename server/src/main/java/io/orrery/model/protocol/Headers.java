package io.orrery.model.protocol;

import io.orrery.model.Failure;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The headers of one request or response. An empty value is absent: SDKs send null that way. */
public final class Headers {
  private final Map<Header, String> values = new EnumMap<>(Header.class);

  public Headers set(Header header, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      values.remove(header);
    } else {
      values.put(header, value);
    }
    return this;
  }

  public Headers set(Header header, long value) {
    return set(header, Long.toString(value));
  }

  public Headers setAll(Headers others) {
    values.putAll(others.values);
    return this;
  }

  public boolean has(Header header) {
    return values.containsKey(header);
  }

  public Optional<String> get(Header header) {
    return Optional.ofNullable(values.get(header));
  }

  public boolean isTrue(Header header) {
    return "true".equalsIgnoreCase(values.get(header));
  }

  public Optional<Integer> integer(Header header) {
    String value = values.get(header);
    if (value == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(Integer.parseInt(value));
    } catch (NumberFormatException e) {
      throw Failure.BAD_REQUEST.because(
          "The header %s must be a whole number, not '%s'.", header.wireName(), value);
    }
  }

  /** The length of all the values together. */
  public int valueChars() {
    int chars = 0;
    for (String value : values.values()) {
      chars += value.length();
    }
    return chars;
  }

  public void forEach(BiConsumer<Header, String> action) {
    values.forEach(action);
  }
}
