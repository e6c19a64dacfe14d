package io.orrery.engine.metering;

import io.orrery.engine.catalog.Container;

/** Which containers are held to their budgets. All are metered. */
public enum ThrottleMode {
  /** Those that were given a throughput, of their own or through their database. */
  PROVISIONED,
  ALWAYS,
  NEVER;

  public boolean throttles(Container container) {
    return this == ALWAYS || (this == PROVISIONED && container.effectiveOffer().chosen());
  }
}
