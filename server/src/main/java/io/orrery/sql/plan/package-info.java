/**
 * Owns the query plan: what an SDK sends to each range, and how it is to merge the answers. The
 * rewritten text is ordinary SQL, which the server runs like any other.
 */
package io.orrery.sql.plan;
