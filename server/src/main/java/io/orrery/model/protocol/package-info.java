/**
 * The protocol's vocabulary, shared by the server's transports and Orrery's own client: headers,
 * resource paths and ids, and request signatures.
 */
package io.orrery.model.protocol;
