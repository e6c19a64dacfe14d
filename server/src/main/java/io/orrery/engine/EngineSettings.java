package io.orrery.engine;

import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.engine.metering.ThrottleMode;

/** How an engine behaves. None of it is stored, so a restart may change any of it. */
public record EngineSettings(
    ThrottleMode throttle, Provisioning provisioning, IndexSettings index) {
  public static final EngineSettings DEFAULT =
      new EngineSettings(ThrottleMode.PROVISIONED, Provisioning.DEFAULT, IndexSettings.DEFAULT);

  public EngineSettings withIndex(IndexSettings newIndex) {
    return new EngineSettings(throttle, provisioning, newIndex);
  }
}
