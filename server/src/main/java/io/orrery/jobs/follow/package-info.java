/**
 * Keeps one container in step with another.
 *
 * <p>A pass pins one view of the source and reads its log up to that view's end, taking only each
 * item's newest version. So when a pass ends, the destination is the source as it was at one
 * moment. Where each item went is recorded in the batch that writes it, which makes any step safe
 * to repeat: the saved position only spares work.
 */
package io.orrery.jobs.follow;
