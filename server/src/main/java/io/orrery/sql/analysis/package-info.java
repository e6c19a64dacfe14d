/**
 * Owns what can be known of a query without running it: the keys that it touches, the items that it
 * loads, the parts of them that it reads, and the indexes that its ORDER BY needs.
 */
package io.orrery.sql.analysis;
