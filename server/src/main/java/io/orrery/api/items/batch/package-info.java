/**
 * Transactional batches and bulk. {@link io.orrery.api.items.batch.BatchEntry} and {@link
 * io.orrery.api.items.batch.BatchResult} say what is asked and answered; a {@link
 * io.orrery.api.items.batch.BatchCodec} says how that is written.
 */
package io.orrery.api.items.batch;
