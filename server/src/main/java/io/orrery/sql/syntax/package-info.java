/** Owns query text: the syntax tree, its parser and printer, and errors that point into it. */
package io.orrery.sql.syntax;
