package io.orrery.engine.indexing;

import io.orrery.engine.format.ItemAddress;
import io.orrery.engine.format.StoredItem;
import io.orrery.model.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * An item that has changed since the index last saw it.
 *
 * @param document its outdated version in the index, if it has one there
 * @param stored null if it was removed
 * @param parsed the same as a tree, if that is kept
 */
public record TailItem(
    int document, ItemAddress address, @Nullable StoredItem stored, @Nullable JsonValue parsed) {
  int bytes() {
    return stored == null ? 0 : stored.size();
  }
}
