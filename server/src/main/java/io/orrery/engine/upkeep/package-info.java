/**
 * Owns changes to a container's physical partitions and their throughput: splits, merges, scaling
 * and redistribution. None moves data. Each returns when it is done, so keep them off event loops.
 */
package io.orrery.engine.upkeep;
