package io.orrery.partition;

/** A logical partition: a whole key value and its hash. Different keys can share a hash. */
public record LogicalKey(PartitionKey value, KeyHash hash) {}
