/**
 * Owns running users' JavaScript: stored procedures, triggers and user-defined functions.
 *
 * <p>Scripts run in sandbox processes, and ask the server for all that they read and write. Within
 * one JVM nothing can bound a script's memory, or stop it inside a built-in function; a process has
 * a heap limit and can be killed. The server never loads Rhino.
 */
package io.orrery.script;
