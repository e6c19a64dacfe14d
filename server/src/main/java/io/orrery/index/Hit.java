package io.orrery.index;

import io.orrery.model.JsonOrder;
import io.orrery.model.JsonValue;
import java.util.Comparator;

/**
 * An item that the index found.
 *
 * @param value what it was sorted by, if anything. Arrays and objects come without their contents.
 */
public record Hit(long number, byte[] locator, JsonValue value) {
  /** By value, and then by creation in the same direction. */
  public static Comparator<Hit> byValue(boolean descending) {
    Comparator<Hit> ascending =
        Comparator.comparing(Hit::value, JsonOrder::compare).thenComparingLong(Hit::number);
    return descending ? ascending.reversed() : ascending;
  }
}
