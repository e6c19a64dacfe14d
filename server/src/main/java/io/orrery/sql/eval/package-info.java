/**
 * Owns running a query. Expressions are compiled once to closures over numbered slots; all that
 * changes while a query runs is in a frame, which belongs to one thread.
 */
package io.orrery.sql.eval;
