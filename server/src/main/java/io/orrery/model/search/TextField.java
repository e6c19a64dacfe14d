package io.orrery.model.search;

import io.orrery.model.PropertyPath;

/** A path that has a full-text index, and its language. */
public record TextField(PropertyPath path, Language language) {}
