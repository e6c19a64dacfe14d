/**
 * Direct mode's transport: RNTBD, the binary protocol that the Java and .NET SDKs use by default.
 * It turns a frame into the request that HTTP would have carried, and a response into a frame.
 *
 * <p>A connection carries many requests at once, and answers come in any order. Everything here
 * runs on the connection's event loop and never blocks. Numbers are little-endian.
 *
 * <pre>
 * request   length (4), resource type (2), operation (2), activity id (16), tokens, payload
 * response  length (4), status (4), activity id (16), tokens, payload
 * token     id (2), type (1), value
 * payload   size (4) and bytes, if a token says so; the frame's length does not count it
 * </pre>
 */
package io.orrery.direct;
