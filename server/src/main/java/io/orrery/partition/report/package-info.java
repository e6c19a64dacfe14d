/**
 * What Orrery's own API says about physical partitions, and what it is asked to do to them. Server
 * and client share these records, whose components are the JSON of docs/api.md.
 *
 * <p>Bytes and request units are given as they count towards limits, after the container's scale.
 */
package io.orrery.partition.report;
