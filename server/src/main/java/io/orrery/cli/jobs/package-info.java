/** The commands that copy containers, create secondary indexes, and steer both. */
package io.orrery.cli.jobs;
