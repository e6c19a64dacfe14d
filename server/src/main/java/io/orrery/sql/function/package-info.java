/**
 * Owns what operators, built-in functions and aggregates compute, and what that may cost. {@link
 * io.orrery.sql.function.Builtins} is the one registry; each family adds its functions to it.
 */
package io.orrery.sql.function;
