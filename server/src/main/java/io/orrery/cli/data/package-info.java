/** Owns the commands that move items in and out: {@code import}, {@code export}, {@code query}. */
package io.orrery.cli.data;
