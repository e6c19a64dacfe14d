/** Owns the commands that choose and test a partition key: advise, check, load and recording. */
package io.orrery.cli.advice;
