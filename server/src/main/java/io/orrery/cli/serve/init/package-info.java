/** Owns loading a new server with the data in a folder. */
package io.orrery.cli.serve.init;
