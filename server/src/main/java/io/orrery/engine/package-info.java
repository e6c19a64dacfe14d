/**
 * Owns the database itself: the catalog, item writes and reads, metering, and the upkeep of
 * partitions. {@link io.orrery.engine.Engine} wires the sub-packages together.
 *
 * <p>It knows nothing of HTTP or of any other transport.
 */
package io.orrery.engine;
