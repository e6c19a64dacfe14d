/**
 * The store of a cluster: one table of keys and values in Apache Ignite, reached through its thin
 * client. Ignite replicates and persists it. A batch is a transaction, and a snapshot a read-only
 * one.
 */
package io.orrery.ignite.store;
