/**
 * Gives JUnit tests a running Orrery. Start with {@link io.orrery.junit.WithOrrery}.
 *
 * <p>The server runs in another process, so this package must import none of its classes.
 */
package io.orrery.junit;
