/**
 * Owns the search index of one container, on Lucene. It holds nothing that the store cannot give
 * again, and no Lucene type leaves this package.
 *
 * <p>An item is one document with one term for each path and value, whatever the indexing policy
 * says, so replacing a policy rebuilds nothing. Documents are sorted by creation number. Ranges,
 * ORDER BY and aggregates read columns, which are made from the terms when first needed. A vector
 * or full-text index adds fields of its own, so a change to those does rebuild it.
 *
 * <p>One thread changes an {@link io.orrery.index.ItemIndex}. Any thread may search the {@link
 * io.orrery.index.IndexView}s that it gives out.
 */
package io.orrery.index;
