/** The benchmarks. Every public class here that implements {@code Benchmark} is found and run. */
package io.orrery.benchmarks.suite;
