package io.orrery.partition.report;

import io.orrery.partition.KeyHash;
import org.jspecify.annotations.Nullable;

/**
 * A request to split a physical partition.
 *
 * @param range its id, which is required
 * @param at the first hash of the second child; null for the median of the data
 */
public record SplitRequest(@Nullable Integer range, @Nullable KeyHash at) {}
