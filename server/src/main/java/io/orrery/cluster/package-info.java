/**
 * Owns what lets several servers share one store and serve one account. The store replicates; no
 * consensus is written here. {@link io.orrery.cluster.ClusterNode} wires one server in.
 *
 * <p>Safety rests on two rules. Every commit expects the value of a lease, so it stores nothing
 * once another node has taken that lease. Every read goes to the store, never to a node's memory of
 * it. All the rest, who is alive and who should serve what, is advice: when it is wrong, leases
 * change hands more often than they need to, and that is all.
 */
package io.orrery.cluster;
