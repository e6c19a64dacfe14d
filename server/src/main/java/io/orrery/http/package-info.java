/**
 * The HTTP transport: it turns bytes into a request and a response into bytes, and serves the few
 * files that need no signature. It runs on event loops and never blocks.
 */
package io.orrery.http;
