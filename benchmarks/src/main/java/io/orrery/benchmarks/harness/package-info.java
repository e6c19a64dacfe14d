/** What benchmarks share: servers in other processes, load, generated items and the report. */
package io.orrery.benchmarks.harness;
