/** Owns a bounded, fair sample of items, and what can be seen in it path by path. */
package io.orrery.workload.sample;
