/** Owns the stored text of stored procedures, triggers and functions. {@code script} runs them. */
package io.orrery.engine.scripts;
