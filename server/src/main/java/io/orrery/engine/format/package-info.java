/**
 * Owns what the bytes in the store mean: the layout of every key and value, as docs/storage.md
 * describes it. Numbers are big-endian, so that keys sort by them.
 */
package io.orrery.engine.format;
