/** Owns the spellings of Microsoft's emulators, and turns them into options of {@code serve}. */
package io.orrery.cli.serve.emulator;
