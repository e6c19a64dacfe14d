/** Owns what commands share: client options, argument types, errors, tables and progress. */
package io.orrery.cli.common;
