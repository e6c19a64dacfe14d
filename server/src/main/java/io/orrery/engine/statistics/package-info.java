/**
 * Owns what is known about the size and use of partitions: a history of each second, the busiest
 * and largest keys, and the reports made from them. Use is kept in memory only, and that memory
 * does not grow with the number of keys.
 */
package io.orrery.engine.statistics;
