/**
 * Turns a workload and a sample into requests: which items each operation is about, what values a
 * query gets, and where a key sends them. The advisor sums over these, and the load driver draws
 * from them, so that one predicts what the other plays.
 */
package io.orrery.workload.traffic;
