/**
 * Owns admitting requests against budgets and charging them. The prices are in {@code partition}.
 */
package io.orrery.engine.metering;
