package io.orrery.engine.items;

import io.orrery.engine.format.ItemAddress;
import io.orrery.partition.HashInterval;
import io.orrery.partition.KeyDefinition;
import io.orrery.partition.LogicalKey;
import io.orrery.partition.PartitionKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of a container that a query or feed may see.
 *
 * @param key a key or prefix that items must have as well, since different keys can share a hash
 */
public record Scope(HashInterval interval, @Nullable PartitionKey key) {
  public static final Scope ALL = new Scope(HashInterval.ALL, null);

  public static Scope of(KeyDefinition definition, PartitionKey keyOrPrefix) {
    return keyOrPrefix.size() == 0
        ? ALL
        : new Scope(definition.intervalOf(keyOrPrefix), keyOrPrefix);
  }

  public Scope within(HashInterval bounds) {
    return new Scope(interval.intersection(bounds).orElse(HashInterval.NONE), key);
  }

  public boolean contains(ItemAddress address) {
    return interval.contains(address.hash())
        && (key == null || address.key().value().startsWith(key));
  }

  public boolean contains(LogicalKey whole) {
    return interval.contains(whole.hash()) && (key == null || whole.value().startsWith(key));
  }

  /** The logical partition, if the scope is a single one. */
  public Optional<LogicalKey> logicalKey(KeyDefinition definition) {
    return Optional.ofNullable(key)
        .filter(value -> value.size() == definition.levels())
        .map(definition::locate);
  }
}
