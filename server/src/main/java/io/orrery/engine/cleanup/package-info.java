/**
 * Owns removing things in quantity: expired items, old versions, and whole logical partitions.
 * Items go through the one write path, so the change feed shows each removal.
 */
package io.orrery.engine.cleanup;
