/** Owns the model of a container's traffic: each partition's seconds, and the keys behind them. */
package io.orrery.diagnose.traffic;
