/** The commands that back up a server, and restore and verify a data directory. */
package io.orrery.cli.backup;
