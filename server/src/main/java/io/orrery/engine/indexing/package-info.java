/**
 * Owns keeping each container's index in step with its change log, behind the writers.
 *
 * <p>The index is always a little old. A query pins one generation of it, takes a store snapshot
 * after that, and reads the changes in between, the tail, from the log. So it sees exactly the
 * snapshot. A container with no usable index is scanned.
 */
package io.orrery.engine.indexing;
