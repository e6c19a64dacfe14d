/**
 * Owns the rules of partitioning: key definitions, hashes, range maps, split and merge plans,
 * request unit prices and budgets.
 *
 * <p>May import {@code model} only. It does no I/O and has no clock of its own, so that the live
 * engine and the advisor run the same code.
 */
package io.orrery.partition;
