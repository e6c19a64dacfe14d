/** Owns what tests can do to a server: reset it, move its clock, fail requests and count them. */
package io.orrery.api.controls;
