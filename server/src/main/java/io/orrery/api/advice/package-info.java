/** Owns the routes for advice and recordings, and what feeds the recordings. */
package io.orrery.api.advice;
