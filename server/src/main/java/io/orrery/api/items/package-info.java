/** Handlers for operations on items. */
package io.orrery.api.items;
