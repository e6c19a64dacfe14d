package io.orrery.engine.catalog;

import io.orrery.partition.Throughput;
import org.jspecify.annotations.Nullable;

/**
 * A request to create a container.
 *
 * @param throughput null to share the database's, or to have Azure's default if it has none
 * @param partitions null for as many as the throughput gives
 */
public record NewContainer(
    ContainerDefinition definition,
    @Nullable Throughput throughput,
    @Nullable Integer partitions,
    Scale scale) {}
