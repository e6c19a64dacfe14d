package io.orrery.engine.scripts;

import io.orrery.engine.format.Stamp;
import io.orrery.model.JsonObject;

/**
 * One version of a stored procedure, trigger or user-defined function.
 *
 * @param number its place in the order in which the container's scripts were created
 * @param definition as its author wrote it
 */
public record StoredScript(long number, String rid, Stamp stamp, JsonObject definition) {

  public String name() {
    return definition.requiredString("id");
  }

  public String source() {
    return definition.requiredString("body");
  }
}
