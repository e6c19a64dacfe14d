/** Owns a running server: its settings, the wiring of the layers below, the shared port and TLS. */
package io.orrery.server;
