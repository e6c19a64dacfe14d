/** Owns the commands that export and diagnose diagnostic logs. */
package io.orrery.cli.diagnose;
