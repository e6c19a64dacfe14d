/** The command that runs the benchmarks. */
package io.orrery.benchmarks;
