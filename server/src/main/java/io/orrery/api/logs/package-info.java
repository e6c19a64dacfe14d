/** Owns the logs of single requests, which a client turns on to export a container's traffic. */
package io.orrery.api.logs;
