/**
 * Owns the demos: scenarios that are played on generated data with real requests, against any
 * Orrery server. Every figure that one tells was measured as it ran.
 */
package io.orrery.demo;
