package io.orrery.workload.sample;

import io.orrery.model.JsonObject;
import java.util.function.Consumer;

/** Items with string ids, which can be read any number of times and always in the same order. */
public interface ItemSupply {
  void forEach(Consumer<JsonObject> visitor);
}
