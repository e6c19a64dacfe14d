package io.orrery.engine.access;

import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.JsonObject;

/**
 * A key with which clients encrypt properties of items. They send it wrapped, and the server only
 * keeps it.
 *
 * @param definition the id, the algorithm, the wrapped key and how it was wrapped
 */
public record EncryptionKey(int serial, Stamp stamp, JsonObject definition) {
  private static final String ALGORITHM = "encryptionAlgorithm";
  private static final String WRAPPED = "wrappedDataEncryptionKey";
  private static final String WRAPPING = "keyWrapMetadata";

  /** The key that a request defines. */
  public static EncryptionKey parse(int serial, Stamp stamp, JsonObject given) {
    JsonObject wrapping =
        given
            .object(WRAPPING)
            .orElseThrow(() -> Failure.BAD_REQUEST.because("The key needs its %s.", WRAPPING));
    JsonObject definition =
        JsonObject.builder()
            .put("id", given.requiredString("id"))
            .put(ALGORITHM, given.requiredString(ALGORITHM))
            .put(WRAPPED, given.requiredString(WRAPPED))
            .put(WRAPPING, wrapping)
            .build();
    return new EncryptionKey(serial, stamp, definition);
  }

  public String name() {
    return definition.requiredString("id");
  }

  /** This key, wrapped anew. Items are encrypted under its name and algorithm, so those stay. */
  public EncryptionKey rewrapped(Stamp next, JsonObject given) {
    EncryptionKey key = parse(serial, next, given);
    if (!key.name().equals(name())
        || !key.definition.get(ALGORITHM).equals(definition.get(ALGORITHM))) {
      throw Failure.BAD_REQUEST.because("A key's id and %s cannot be changed.", ALGORITHM);
    }
    return key;
  }
}
