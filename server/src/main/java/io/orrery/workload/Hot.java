package io.orrery.workload;

import io.orrery.model.JsonValue;
import io.orrery.model.PropertyPath;

/** The items with this value at a path get this share, from 0 to 1, of an operation. */
public record Hot(PropertyPath path, JsonValue value, double share) {}
