/** Owns a database's users and their permissions, as values. The catalog stores them. */
package io.orrery.engine.access;
