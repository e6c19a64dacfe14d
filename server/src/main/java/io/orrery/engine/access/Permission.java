package io.orrery.engine.access;

import io.orrery.engine.format.Stamp;

/** A named grant. Its tokens hold its stamp, so replacing it revokes them. */
public record Permission(int serial, String name, Stamp stamp, Grant grant) {}
