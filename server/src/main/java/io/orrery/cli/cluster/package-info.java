/** The commands that set a cluster up: one on this machine, and moving data into one. */
package io.orrery.cli.cluster;
