package io.orrery.engine.catalog;

import io.orrery.engine.format.Stamp;
import io.orrery.model.Failure;
import io.orrery.model.Limits;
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
    Scale scale) {
  /** Null if it shares its database's. */
  @Nullable Offer initialOffer(Database database, int serial, Stamp stamp) {
    if (throughput != null) {
      return new Offer(serial, throughput, true, stamp);
    }
    if (database.offer().isEmpty()) {
      return new Offer(serial, Throughput.DEFAULT, false, stamp);
    }
    if (database.sharingContainers().size() >= Limits.SHARED_CONTAINERS) {
      throw Failure.TOO_MANY_SHARED_CONTAINERS.because(
          "At most %d containers can share a database's throughput. Give this one its own.",
          Limits.SHARED_CONTAINERS);
    }
    return null;
  }

  int initialPartitions(Database database, @Nullable Offer offer, Provisioning provisioning) {
    if (offer == null) {
      return partitions != null ? partitions : database.budgetCount();
    }
    Throughput own = offer.throughput();
    if (partitions == null) {
      return own.initialPartitions(provisioning.manualRuPerPartition());
    }
    if (partitions < own.partitionsNeeded()) {
      throw Failure.BAD_REQUEST.because(
          "%d RU/s need at least %d physical partitions.", own.ru(), own.partitionsNeeded());
    }
    return partitions;
  }
}
