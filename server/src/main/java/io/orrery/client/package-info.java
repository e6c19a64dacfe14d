/**
 * Owns a small signed HTTP client, which the commands, the load driver, the demos and tests share.
 *
 * <p>It talks to Orrery only: each new connection first asks, without a signature, what the server
 * is. Methods that return a future never block, and their callbacks run on the client's one network
 * thread, so those must not block either. All other methods wait for the answer.
 */
package io.orrery.client;
