/**
 * Owns workloads: what an application asks of a container, described in a file or recorded by the
 * server. The advisor and the load driver turn one into the same requests, through {@code traffic}.
 */
package io.orrery.workload;
