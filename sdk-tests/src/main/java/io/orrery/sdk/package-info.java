/** Runs Azure's Java SDK in a JVM of its own, away from the server's Netty and Jackson. */
package io.orrery.sdk;
