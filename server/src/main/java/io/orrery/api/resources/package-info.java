/** Handlers for what the catalog holds: the account, databases, containers, ranges and offers. */
package io.orrery.api.resources;
