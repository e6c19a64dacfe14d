/**
 * What both transports share: the bounds on connections and on requests under way, and draining.
 * Nothing here blocks, apart from {@link io.orrery.transport.Connections#drain}.
 */
package io.orrery.transport;
