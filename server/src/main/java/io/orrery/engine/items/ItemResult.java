package io.orrery.engine.items;

import io.orrery.engine.format.StoredItem;

/**
 * The outcome of one operation in a transaction.
 *
 * @param item the version that was read, written or deleted
 */
public record ItemResult(StoredItem item, boolean created, double charge) {}
