/**
 * Owns items: point reads, the one write path, and consistent views for scans and the change log.
 *
 * <p>Every write is a {@link io.orrery.engine.items.Transaction} on one logical partition, run by
 * {@link io.orrery.engine.items.ItemWriter}.
 */
package io.orrery.engine.items;
