package io.orrery.workload.sample;

import io.orrery.model.Json;
import io.orrery.model.JsonObject;
import io.orrery.model.JsonValue;
import io.orrery.model.SystemProperties;

/**
 * An item of a sample. Of the system properties it keeps only {@code _ts}.
 *
 * @param bytes its size as a container would store it
 */
public record SampleItem(JsonObject json, int bytes) {
  /** What the server's own properties add to each item. */
  public static final int SYSTEM_BYTES = 205;

  public static SampleItem of(JsonObject item) {
    JsonObject own = SystemProperties.strip(item);
    JsonValue written = item.get("_ts");
    JsonObject kept = written.isDefined() ? own.toBuilder().put("_ts", written).build() : own;
    return new SampleItem(kept, storedBytes(own));
  }

  public static int storedBytes(JsonObject item) {
    return Json.toBytes(SystemProperties.strip(item)).length + SYSTEM_BYTES;
  }
}
