/**
 * Owns the protocol's meaning: authorization, and one short handler for each operation, Cosmos DB's
 * and Orrery's own under {@code /_orrery/}. {@link io.orrery.api.RouteTable} lists them all.
 *
 * <p>It sees only requests and responses, never a transport's bytes, and is the only place where a
 * failure becomes a response.
 */
package io.orrery.api;
