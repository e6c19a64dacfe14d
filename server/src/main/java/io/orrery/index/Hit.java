package io.orrery.index;

import io.orrery.model.JsonValue;

/**
 * An item that the index found.
 *
 * @param value what it was sorted by, if anything. Arrays and objects come without their contents.
 */
public record Hit(long number, byte[] locator, JsonValue value) {}
