/** The {@code serve} command: its options, and what it prints once the server is ready. */
package io.orrery.cli.serve;
