/** Seeded items and queries, as plain text, so that the SDK tests can use them too. */
package io.orrery.testing.random;
