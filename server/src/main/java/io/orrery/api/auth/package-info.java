/** Decides who may make a request. */
package io.orrery.api.auth;
