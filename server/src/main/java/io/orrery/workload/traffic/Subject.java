package io.orrery.workload.traffic;

import io.orrery.model.JsonObject;

/**
 * An item that a request can be about.
 *
 * @param origin the position in the sample of the item that it is, or was made from
 * @param stored whether it is that very item, and so exists in the container
 * @param isNew whether it is being created now
 */
public record Subject(JsonObject json, int bytes, int origin, boolean stored, boolean isNew) {}
