package io.orrery.engine.catalog;

import io.orrery.engine.format.Stamp;
import io.orrery.model.protocol.ResourceId;
import io.orrery.partition.Throughput;

/**
 * The throughput of a container or a database.
 *
 * @param chosen false while it is only the default that Azure reports, which nobody asked for
 */
public record Offer(int serial, Throughput throughput, boolean chosen, Stamp stamp) {

  public String rid() {
    return ResourceId.offer(serial);
  }

  public Offer changedTo(Throughput newThroughput, Stamp newStamp) {
    return new Offer(serial, newThroughput, true, newStamp);
  }
}
