/**
 * Owns which databases, containers and physical partitions exist.
 *
 * <p>Each has an immutable state record, which is what the store keeps, and a live object that
 * holds the current record. A change is stored first and published after, so readers need no lock.
 * Methods that change the catalog wait for a sync: keep them off event loops.
 */
package io.orrery.engine.catalog;
