/**
 * Owns the query language: parsing, checking, evaluation, analysis, and the plan that SDKs ask for.
 * It does no I/O and has no clock, so the engine and the advisor run the same code.
 *
 * <p>A {@link io.orrery.sql.SqlQuery} is what a client sent. {@link io.orrery.sql.BoundQuery#of}
 * compiles its text, once for all parameter values, and attaches the values. A bound query is
 * immutable and may be shared between threads. It can then be:
 *
 * <ul>
 *   <li>analysed: {@code keys} says which partitions it touches, {@code loads} which items an index
 *       would fetch, {@code reader} which parts of them it needs, and {@code checkOrderBy} whether
 *       the indexing policy allows it;
 *   <li>planned, for an SDK that merges the ranges' results itself;
 *   <li>run in memory, with {@code evaluate} or {@code collector};
 *   <li>run a row at a time, with {@code start}. The caller then groups, sorts, removes duplicates
 *       and applies {@code offset} and {@code limit}, in that order, and so can stop and resume.
 * </ul>
 *
 * <p>A mistake in a query, or too much work on one item, is a {@code RequestException} with status
 * 400.
 */
package io.orrery.sql;
