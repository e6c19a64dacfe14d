package io.orrery.index;

import io.orrery.model.IndexingPolicy;
import io.orrery.model.JsonValue;
import java.util.Comparator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An order of hits by their value at a path, and then by creation in the same direction.
 *
 * @param fromValue with the number, the first place in the order that is wanted; null for the start
 * @param stringAt gives the string that the item with a locator has at the path
 */
public record HitOrder(
    IndexingPolicy.SortPath path,
    @Nullable JsonValue fromValue,
    long fromNumber,
    Function<byte[], JsonValue> stringAt) {

  public Comparator<Hit> comparator() {
    return Hit.byValue(path.descending());
  }
}
