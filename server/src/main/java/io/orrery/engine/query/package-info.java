/**
 * Owns running a query, a page at a time. {@link io.orrery.engine.query.QueryRunner} is the way in.
 *
 * <p>An {@code ItemSource}, the store or the index, names candidates. A {@code Scan} loads them and
 * keeps the bill. One of three pagers turns them into results: rows as they come, one aggregate, or
 * groups. The source decides only how fast that is: results and charges are the same from either.
 */
package io.orrery.engine.query;
