package io.orrery.workload.traffic;

import io.orrery.workload.Operation;
import java.util.Optional;

/**
 * The requests of one operation.
 *
 * @param query what it runs; for a read or a delete, what finds the item if the key is unknown
 */
public record OperationTraffic(Operation operation, Demand demand, Optional<QueryTemplate> query) {}
