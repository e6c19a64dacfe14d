package io.orrery.engine.catalog;

import io.orrery.engine.format.Stamp;
import io.orrery.partition.RangeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that the catalog stores about a container.
 *
 * @param offer null if it shares its database's throughput
 */
public record ContainerState(
    int serial,
    int databaseSerial,
    ContainerDefinition definition,
    Stamp stamp,
    Scale scale,
    @Nullable Offer offer,
    RangeMap ranges) {

  public ContainerState withDefinition(ContainerDefinition newDefinition, Stamp newStamp) {
    return new ContainerState(
        serial, databaseSerial, newDefinition, newStamp, scale, offer, ranges);
  }

  public ContainerState withOffer(Offer newOffer) {
    return new ContainerState(serial, databaseSerial, definition, stamp, scale, newOffer, ranges);
  }

  public ContainerState withRanges(RangeMap newRanges) {
    return new ContainerState(serial, databaseSerial, definition, stamp, scale, offer, newRanges);
  }
}
