/**
 * Owns copy jobs and global secondary indexes. Both are a {@code Job} whose thread runs passes of a
 * {@link io.orrery.jobs.follow.Pass}; they differ in what an item becomes, and in when they end.
 */
package io.orrery.jobs;
