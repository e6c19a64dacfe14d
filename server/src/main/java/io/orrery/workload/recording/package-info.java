/**
 * Owns the server's record of what applications ask of each container. It is in memory only, is
 * bounded, and outlives the container, since test suites delete theirs.
 */
package io.orrery.workload.recording;
