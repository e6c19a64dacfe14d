package io.orrery.engine.feed;

import io.orrery.engine.format.LogEntry;
import io.orrery.engine.format.StoredItem;

/**
 * One row of a change feed.
 *
 * @param item the version that the change wrote or, if it removed the item, the one that it removed
 */
public record Change(LogEntry entry, StoredItem item) {}
