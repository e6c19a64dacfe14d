package io.orrery.index;

/**
 * An item as the index takes it.
 *
 * @param place bytes that are the same within a logical partition, and that sort by hash
 * @param locator what a hit gives back to find the item by
 * @param bytes holds the item's JSON, from the offset to its end
 */
public record IndexedItem(
    long number, byte[] place, byte[] locator, byte[] bytes, int jsonOffset) {}
