package io.orrery.engine.statistics;

import io.orrery.partition.PartitionKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the busiest keys and prefixes did over some time. Request units are in hundredths.
 *
 * @param totalCents all that was spent in that time, on any key or on none
 */
record KeyUse(long totalCents, Map<PartitionKey, Long> cents, Map<PartitionKey, Long> throttled) {

  static KeyUse sum(List<KeyUse> parts) {
    Map<PartitionKey, Long> cents = new HashMap<>();
    Map<PartitionKey, Long> throttled = new HashMap<>();
    for (KeyUse part : parts) {
      part.cents.forEach((key, spent) -> cents.merge(key, spent, Long::sum));
      part.throttled.forEach((key, count) -> throttled.merge(key, count, Long::sum));
    }
    return new KeyUse(parts.stream().mapToLong(KeyUse::totalCents).sum(), cents, throttled);
  }

  double ru(PartitionKey key) {
    return cents.getOrDefault(key, 0L) / 100.0;
  }

  double share(PartitionKey key) {
    return totalCents == 0 ? 0 : Math.min(1, (double) cents.getOrDefault(key, 0L) / totalCents);
  }

  long throttled(PartitionKey key) {
    return throttled.getOrDefault(key, 0L);
  }
}
