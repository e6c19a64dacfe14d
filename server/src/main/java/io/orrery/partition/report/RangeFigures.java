package io.orrery.partition.report;

import io.orrery.partition.KeyHash;

/**
 * A physical partition's place, size and budget.
 *
 * @param from where {@code min} lies in the hash space, from 0 to 1
 * @param to where {@code max} lies
 * @param budget its RU/s
 */
public record RangeFigures(
    int id,
    KeyHash min,
    KeyHash max,
    double from,
    double to,
    long bytes,
    long items,
    double budget) {}
