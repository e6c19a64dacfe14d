/**
 * Owns the vocabulary that every layer shares: JSON values and their order, property paths, the
 * indexing policy and the error catalogue.
 *
 * <p>Imports nothing else of Orrery's. Every type here is immutable.
 */
package io.orrery.model;
