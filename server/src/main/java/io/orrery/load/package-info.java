/**
 * Owns the load driver, which plays a workload against a container with real requests.
 *
 * <p>The loop is open: requests go out on schedule whether or not earlier ones have been answered,
 * and latency counts from when each was due. A 429 is counted and never retried. Writes are made to
 * copies of items, under ids of the driver's own, so that no stored item is changed or lost.
 */
package io.orrery.load;
