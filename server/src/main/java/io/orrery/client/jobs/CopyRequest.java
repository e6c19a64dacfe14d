package io.orrery.client.jobs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Starts a copy.
 *
 * @param source written {@code database/container}, as is the destination
 * @param partitionKey the paths of a new destination's key; null for the source's
 * @param throughput the RU/s of a new destination; null for the source's
 * @param unthrottled whether the job skips both sides' budgets
 */
public record CopyRequest(
    @Nullable String name,
    @Nullable String source,
    @Nullable String destination,
    @Nullable List<String> partitionKey,
    @Nullable Integer throughput,
    boolean online,
    boolean unthrottled) {}
