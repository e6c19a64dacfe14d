/**
 * Runs the packaged server in another process and drives it as users do: through Azure's Java SDK
 * in each connection mode, through the JavaScript SDK, and with signed requests of its own.
 */
package io.orrery.sdk.harness;
