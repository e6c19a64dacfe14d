/**
 * Owns the meaning of names: it checks a syntax tree, and works out which variable each name refers
 * to and which place in the item each expression stands for.
 */
package io.orrery.sql.binding;
