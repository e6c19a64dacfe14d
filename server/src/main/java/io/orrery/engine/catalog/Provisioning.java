package io.orrery.engine.catalog;

import io.orrery.model.Failure;
import io.orrery.model.Limits;

/**
 * How the account provisions throughput.
 *
 * @param manualRuPerPartition a new manual container gets a physical partition for each of these
 * @param burst whether small partitions bank the units that they leave unused
 * @param defaultScale the scale of a new container that names none
 */
public record Provisioning(int manualRuPerPartition, boolean burst, Scale defaultScale) {
  public static final Provisioning DEFAULT =
      new Provisioning(Limits.PHYSICAL_PARTITION_RU, false, Scale.NONE);

  public Provisioning {
    if (manualRuPerPartition < 100 || manualRuPerPartition > Limits.PHYSICAL_PARTITION_RU) {
      throw Failure.BAD_REQUEST.because(
          "The RU/s per partition must be from 100 to %d.", Limits.PHYSICAL_PARTITION_RU);
    }
  }
}
