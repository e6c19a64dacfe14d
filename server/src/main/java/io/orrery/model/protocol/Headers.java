package io.orrery.model.protocol;

import io.orrery.model.Failure;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The headers of one request or response. An empty value is absent: SDKs send null that way. */
public final class Headers {
  private static final Header[] ALL = Header.values();

  /** By ordinal. An EnumMap would make an object for each entry that is gone through. */
  private final @Nullable String[] values = new String[ALL.length];

  public Headers set(Header header, @Nullable String value) {
    values[header.ordinal()] = value == null || value.isEmpty() ? null : value;
    return this;
  }

  public Headers set(Header header, long value) {
    return set(header, Long.toString(value));
  }

  public Headers setAll(Headers others) {
    others.forEach(this::set);
    return this;
  }

  public boolean has(Header header) {
    return values[header.ordinal()] != null;
  }

  public Optional<String> get(Header header) {
    return Optional.ofNullable(values[header.ordinal()]);
  }

  public boolean isTrue(Header header) {
    return "true".equalsIgnoreCase(values[header.ordinal()]);
  }

  public Optional<Integer> integer(Header header) {
    String value = values[header.ordinal()];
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
    for (String value : values) {
      chars += value == null ? 0 : value.length();
    }
    return chars;
  }

  public void forEach(BiConsumer<Header, String> action) {
    for (int i = 0; i < values.length; i++) {
      String value = values[i];
      if (value != null) {
        action.accept(ALL[i], value);
      }
    }
  }
}
