/** Owns what a container's definition says about spatial, vector and full-text search. */
package io.orrery.model.search;
