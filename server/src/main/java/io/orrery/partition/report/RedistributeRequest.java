package io.orrery.partition.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request to give some physical partitions, by id, these RU/s; or else all of them the same. */
public record RedistributeRequest(@Nullable Map<Integer, Integer> targets, boolean equal) {}
