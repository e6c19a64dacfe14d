/**
 * Owns operations on one item as values, whichever way they arrive: alone, in a batch, in bulk or
 * from a script. Each applies itself to a transaction.
 */
package io.orrery.engine.operations;
