/** The commands that show and change a container's physical partitions, and the demos of them. */
package io.orrery.cli.partitions;
