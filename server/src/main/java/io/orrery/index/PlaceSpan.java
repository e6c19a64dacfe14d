package io.orrery.index;

/**
 * The places from one, included, up to another, excluded.
 *
 * @param isNarrow whether it holds very few places, as that of a single hash does
 */
public record PlaceSpan(byte[] from, byte[] to, boolean isNarrow) {}
