/** Owns backups: a snapshot of the store handed out in pages, and the file that holds them. */
package io.orrery.engine.backup;
