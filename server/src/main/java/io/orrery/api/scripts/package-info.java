/** Handlers for stored procedures, triggers and user-defined functions. */
package io.orrery.api.scripts;
