/**
 * Owns turning logs, or a live container's statistics, into the model of its traffic. Memory grows
 * with the seconds in which each partition was active, and never with the number of keys.
 */
package io.orrery.diagnose.survey;
