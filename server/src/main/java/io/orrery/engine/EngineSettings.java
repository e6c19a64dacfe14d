package io.orrery.engine;

import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.metering.ThrottleMode;

/** How an engine behaves. None of it is stored, so a restart may change any of it. */
public record EngineSettings(ThrottleMode throttle, Provisioning provisioning) {
  public static final EngineSettings DEFAULT =
      new EngineSettings(ThrottleMode.PROVISIONED, Provisioning.DEFAULT);
}
