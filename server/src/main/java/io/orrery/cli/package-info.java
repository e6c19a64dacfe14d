/**
 * Owns the command line. Apart from {@code serve} and the commands that start a throwaway server,
 * commands are clients. Results go to standard output, and progress and errors to standard error.
 */
package io.orrery.cli;
