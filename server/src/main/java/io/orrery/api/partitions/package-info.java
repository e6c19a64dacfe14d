/** Handlers for Orrery's own operations on physical partitions: watching and changing them. */
package io.orrery.api.partitions;
