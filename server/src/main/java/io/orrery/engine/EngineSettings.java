package io.orrery.engine;

import io.orrery.engine.catalog.Provisioning;
import io.orrery.engine.indexing.IndexSettings;
import io.orrery.engine.metering.ThrottleMode;
import io.orrery.model.protocol.Consistency;

/** How an engine behaves. None of it is stored, so a restart may change any of it. */
public record EngineSettings(
    ThrottleMode throttle,
    Provisioning provisioning,
    IndexSettings index,
    Consistency consistency) {
  public static final EngineSettings DEFAULT =
      new EngineSettings(ThrottleMode.PROVISIONED, Provisioning.DEFAULT, IndexSettings.DEFAULT);

  public EngineSettings(ThrottleMode throttle, Provisioning provisioning, IndexSettings index) {
    this(throttle, provisioning, index, Consistency.SESSION);
  }

  public EngineSettings withIndex(IndexSettings newIndex) {
    return new EngineSettings(throttle, provisioning, newIndex, consistency);
  }
}
