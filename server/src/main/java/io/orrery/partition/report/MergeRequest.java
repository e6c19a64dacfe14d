package io.orrery.partition.report;

import org.jspecify.annotations.Nullable;

/**
 * A request to merge physical partitions.
 *
 * @param to how many to leave; null for as few as the throughput and the data need
 */
public record MergeRequest(@Nullable Integer to, boolean dryRun) {}
